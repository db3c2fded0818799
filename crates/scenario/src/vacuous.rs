//! Refuses the expectations that would hold whatever the cards did.

use rift_ir::Relation;
use rift_syntax::nearest;

use crate::script::{
    Act, Check, Claim, Count, Description, Held, Item, Name, Payment, Script, Standing, Statement, Trait, Which,
};
use crate::{Catalog, Failure, blank, words};

/// Fails at the first expectation that asks for any number at all, or denies what nothing in the game could be.
pub(crate) fn require_fallible(script: &Script, catalog: &Catalog<'_>) -> Result<(), Failure> {
    let known = Known { catalog, given: script.givens().filter_map(|(_, given)| given.description()).collect() };
    for (index, line) in script.lines.iter().enumerate() {
        if let Statement::Expect(check) = &line.statement {
            known.check(check).map_err(|reason| (index, format!("this expectation cannot fail: {reason}")))?;
        }
    }
    Ok(())
}

/// The cards, tags and keywords that a test's game could have.
struct Known<'a> {
    catalog: &'a Catalog<'a>,
    given: Vec<&'a Description>,
}

type Verdict = Result<(), String>;

impl Known<'_> {
    fn check(&self, check: &Check) -> Verdict {
        let is_any_number = |count: Count| match check.wanted {
            true => count.relation == Relation::AtLeast && count.number <= 0,
            false => count.number < 0 && matches!(count.relation, Relation::Exactly | Relation::AtMost),
        };
        if count_in(&check.claim).is_some_and(is_any_number) {
            return Err("that number is never below 0".to_owned());
        }
        match &check.claim {
            Claim::Player(_, Standing::Has { count, what, .. }) if count.admits(0) == check.wanted => {
                self.described(what)
            }
            // What is asserted of something unknown fails by itself.
            _ if check.wanted => Ok(()),
            Claim::Object(name, denied) => self.named(name).and_then(|()| match denied {
                Trait::Keyword(keyword, _) => self.keyword(keyword),
                Trait::Matches(what) => self.described(what),
                _ => Ok(()),
            }),
            Claim::Player(_, Standing::Controls(name) | Standing::Sees(name)) => self.named(name),
            // A card may be named that is in no zone (763).
            Claim::Player(_, Standing::Options(items)) => {
                let is_described = |name: &&Name| !matches!(name, Name::Described { what, .. } if what.name.is_some());
                items.iter().filter_map(Item::name).filter(is_described).try_for_each(|name| self.named(name))
            }
            Claim::Player(_, Standing::Can(attempt)) => {
                for payment in &attempt.paying {
                    if let Payment::Optional { keyword: Some(keyword), .. } = payment {
                        self.keyword(keyword)?;
                    }
                }
                if let Some(Act::Activate { which: Which::Keyword(keyword), .. }) = &attempt.act {
                    self.keyword(keyword)?;
                }
                attempt.names().try_for_each(|name| self.named(name))
            }
            _ => Ok(()),
        }
    }

    fn named(&self, name: &Name) -> Verdict {
        match name {
            Name::Described { what, .. } => self.described(what),
            Name::Ability { source, which: Which::Keyword(keyword), .. } => {
                self.named(source).and(self.keyword(keyword))
            }
            Name::Ability { source, .. } => self.named(source),
            Name::Word(_) | Name::Base(_) => Ok(()),
        }
    }

    fn described(&self, what: &Description) -> Verdict {
        what.tags.iter().try_for_each(|tag| self.tag(tag))?;
        let keywords = what.text.iter().filter_map(|text| text.strip_prefix('[')?.split(']').next());
        keywords.map(|it| it.trim_end_matches(|c: char| !c.is_alphabetic())).try_for_each(|it| self.keyword(it))?;
        what.name.iter().try_for_each(|name| self.card(name))
    }

    /// A token may come into being. A card has to be given, unless a card that is given names it.
    fn card(&self, name: &str) -> Verdict {
        let mut given = self.given.iter().filter_map(|what| what.name.as_deref());
        let is_absent = self.catalog.card(name).is_some()
            && self.catalog.token(name).is_none()
            && !blank::is_rune_name(name)
            && !given.any(|other| words::same(other, name) || self.catalog.mentions(other, name));
        if is_absent { Err(format!("no `given` line puts \"{name}\" in the game")) } else { Ok(()) }
    }

    fn tag(&self, tag: &str) -> Verdict {
        let given = self.given.iter().flat_map(|what| &what.tags).map(String::as_str);
        let tags = self.catalog.vocabulary().tags().iter().map(|it| it.as_str()).chain(given);
        require_among(tag, tags, || format!("no card has the tag {tag}"))
    }

    fn keyword(&self, keyword: &str) -> Verdict {
        let keywords = self.catalog.vocabulary().keywords().iter().map(|it| it.name.as_str());
        require_among(keyword, keywords, || format!("there is no keyword [{keyword}]"))
    }
}

fn require_among<'a>(word: &str, all: impl Iterator<Item = &'a str> + Clone, reason: impl Fn() -> String) -> Verdict {
    if all.clone().any(|known| words::same(known, word)) {
        return Ok(());
    }
    Err(reason() + &nearest(word, all).map(|meant| format!("; did you mean {meant}?")).unwrap_or_default())
}

/// The number that a claim is about, if that cannot be negative.
fn count_in(claim: &Claim) -> Option<Count> {
    match claim {
        Claim::Object(_, Trait::Damage(count) | Trait::Buffs(count) | Trait::Attachments(count))
        | Claim::Player(_, Standing::Points(count) | Standing::Xp(count) | Standing::Has { count, .. })
        | Claim::Object(_, Trait::Holds(Held::Counters(count, _)))
        | Claim::Player(_, Standing::Holds(Held::Counters(count, _)))
        | Claim::ChainSize(count)
        | Claim::Battlefields(count) => Some(*count),
        _ => None,
    }
}
