//! The fitted judge of positions: a weighted sum of the features, and of one hidden layer over some of them.
//!
//! It only adds, multiplies and compares, in a fixed order, so every machine gets the same bits.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::features::{DEEP, Features, WIDTH};

/// How many hidden units there are.
pub const HIDDEN: usize = 32;

/// Written by `examples/fit`.
pub(super) static FITTED: LazyLock<Arc<Network>> =
    LazyLock::new(|| Arc::new(Network::read(include_str!("weights.txt")).unwrap_or_default()));

/// The weights.
#[derive(Clone, PartialEq)]
pub struct Network {
    /// For each feature.
    pub direct: [f32; WIDTH],
    /// For each of the first features, into each hidden unit.
    pub inward: [[f32; HIDDEN]; DEEP],
    pub bias: [f32; HIDDEN],
    pub outward: [f32; HIDDEN],
}

impl Network {
    /// The log odds that the side whose turn it is wins.
    pub fn judge(&self, features: &Features) -> f32 {
        self.output(features, &self.hidden(features))
    }

    pub fn hidden(&self, features: &Features) -> [f32; HIDDEN] {
        // Half the features are 0. Listing the others first saves a branch that cannot be foreseen.
        let (mut present, mut count) = ([0; DEEP + 1], 0);
        for (index, &feature) in features.0[..DEEP].iter().enumerate() {
            present[count] = index;
            count += usize::from(feature != 0);
        }
        let mut sums = self.bias;
        for &index in &present[..count] {
            let feature = f32::from(features.0[index]);
            sums.iter_mut().zip(&self.inward[index]).for_each(|(sum, weight)| *sum += weight * feature);
        }
        sums.map(|sum| if sum > 0.0 { sum } else { 0.0 })
    }

    pub fn output(&self, features: &Features, hidden: &[f32; HIDDEN]) -> f32 {
        dot(&features.0.map(f32::from), &self.direct) + dot(hidden, &self.outward)
    }

    /// Reads what `Display` writes, if it has just these features.
    pub fn read(text: &str) -> Option<Self> {
        let (mut network, mut lines) = (Self::default(), text.lines().filter(|line| !line.starts_with('#')));
        let mut row = |name: &str, parts: [&mut [f32]; 2]| {
            let mut words = lines.next()?.split_whitespace();
            (words.next()? == name).then_some(())?;
            parts.into_iter().flatten().try_for_each(|weight| words.next()?.parse().ok().map(|it| *weight = it))
        };
        row("bias", [&mut network.bias, &mut []])?;
        row("outward", [&mut network.outward, &mut []])?;
        for (index, name) in Features::names().enumerate() {
            let inward = network.inward.get_mut(index).map_or(&mut [][..], |it| &mut it[..]);
            row(&name, [&mut network.direct[index..=index], inward])?;
        }
        Some(network)
    }
}

/// Four running sums, which a processor can keep as one.
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let sums = a.iter().zip(b).fold([0.0; 4], |sums, (a, b)| std::array::from_fn(|it| sums[it] + a[it] * b[it]));
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

impl Default for Network {
    fn default() -> Self {
        Self { direct: [0.0; WIDTH], inward: [[0.0; HIDDEN]; DEEP], bias: [0.0; HIDDEN], outward: [0.0; HIDDEN] }
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut row = |name: &str, parts: [&[f32]; 2]| {
            f.write_str(name)?;
            parts.into_iter().flatten().try_for_each(|weight| write!(f, " {weight:.4}"))?;
            writeln!(f)
        };
        row("bias", [&self.bias, &[]])?;
        row("outward", [&self.outward, &[]])?;
        Features::names().enumerate().try_for_each(|(index, name)| {
            row(&name, [&self.direct[index..=index], self.inward.get(index).map_or(&[], |it| &it[..])])
        })
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_are_those_of_todays_features() {
        assert_ne!(**FITTED, Network::default(), "fit them again: see docs/bots.md");
    }
}
