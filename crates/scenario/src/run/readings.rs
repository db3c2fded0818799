//! Some lines can be read in two ways. A forced answer may be written or left out, so a written `a` may be that answer
//! or the next one. A test passes if one reading of it does.

/// A test with more readings than this fails as its likeliest ones do.
const MOST_READINGS: usize = 256;

/// One way through the ambiguities of a test.
#[derive(Debug, Default)]
pub(crate) struct Reading {
    /// For each ambiguity met so far, whether it is read in the less likely way.
    turns: Vec<bool>,
    met: usize,
}

impl Reading {
    /// Whether to read the ambiguity at hand in the likelier way.
    pub(crate) fn takes_likelier(&mut self) -> bool {
        if self.met == self.turns.len() {
            self.turns.push(false);
        }
        self.met += 1;
        !self.turns[self.met - 1]
    }

    /// Tries each reading, likeliest first, until one succeeds. Otherwise returns the first failure that got furthest.
    pub(crate) fn search<T, E>(
        mut attempt: impl FnMut(&mut Self) -> Result<T, E>,
        progress: impl Fn(&E) -> usize,
    ) -> Result<T, E> {
        let mut reading = Self::default();
        let mut best = match attempt(&mut reading) {
            Err(failure) => failure,
            success => return success,
        };
        for _ in 1..MOST_READINGS {
            let Some(last) = reading.turns.iter().rposition(|&turned| !turned) else { break };
            reading.turns.truncate(last);
            reading.turns.push(true);
            reading.met = 0;
            match attempt(&mut reading) {
                Err(failure) if progress(&failure) > progress(&best) => best = failure,
                Err(_) => {}
                success => return success,
            }
        }
        Err(best)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_reading_is_tried_once_and_the_furthest_failure_is_kept() {
        let mut tried = Vec::new();
        let failure = Reading::search::<(), _>(
            |reading| {
                let first = reading.takes_likelier();
                let second = first && reading.takes_likelier();
                tried.push((first, second));
                Err(usize::from(first != second))
            },
            |&progress| progress,
        );
        assert_eq!(tried, [(true, true), (true, false), (false, false)]);
        assert_eq!(failure, Err(1));
    }
}
