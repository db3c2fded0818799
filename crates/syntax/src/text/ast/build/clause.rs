//! Clauses: their subjects, helping verbs and verbs.

use super::adjunct::{adjunct, is_adjunct};
use super::noun::state_of;
use super::term::term;
use super::{Built, Parts, Unread};
use crate::text::ast::*;
use crate::text::{Rule, Value};

/// A clause's parts, as they are met.
#[derive(Default)]
struct Found {
    subject: Option<Term>,
    helpers: Vec<(&'static str, VerbWord)>,
    verbs: Vec<VerbWord>,
    junction: Option<Junction>,
    object: Option<Term>,
    adjuncts: Vec<Adjunct>,
}

/// Any node that holds a predicate, or the parts of one.
pub fn clause(parts: &mut Parts<'_>) -> Built<Clause> {
    if parts.has(Rule::existential) {
        return parts.next(existential);
    }
    if parts.has(Rule::outcome) {
        return parts.next(super::house::outcome);
    }
    let mut found = Found::default();
    found.read(parts)?;
    found.into_clause(parts.span())
}

/// The clause that a list of modes is, where it follows others.
pub fn choosing(modes: Block) -> Built<Clause> {
    let span = modes.span;
    Found { object: Some(Term { span, kind: TermKind::Modes(Box::new(modes)) }), ..Found::default() }.into_clause(span)
}

/// A clause that has no verb of its own, with the verb of the one before it.
pub fn gapped(parts: &mut Parts<'_>, before: &Clause) -> Built<Clause> {
    let mut found = Found::default();
    found.read(parts)?;
    // In "[Haunt 2] a unit, or a gear if ...", the number goes with the verb.
    if matches!(before.verb.verb, Verb::Defined(verb) if verb.object.is_some()) {
        found.adjuncts.extend(before.adjuncts.iter().filter(|it| matches!(it.kind, AdjunctKind::Number(_))).cloned());
    }
    Ok(Clause {
        span: parts.span(),
        shape: Shape::Gapped,
        subject: None,
        mood: before.mood,
        verb: before.verb,
        more_verbs: before.more_verbs.clone(),
        junction: before.junction,
        object: found.object,
        adjuncts: found.adjuncts,
    })
}

/// A list of facts. One with no subject goes on from the one before it, and shares its "this turn".
pub fn facts(parts: &mut Parts<'_>) -> Built<Facts> {
    parts.marks(&["if"]);
    let fact = |fact: &mut Parts<'_>| {
        let shape = match fact.rule() {
            Rule::continued if fact.node.first().has(Rule::helper) => Some(Shape::Continued),
            Rule::continued => Some(Shape::Governed),
            _ => None,
        };
        clause(fact).map(|clause| Clause { shape: shape.unwrap_or(clause.shape), ..clause })
    };
    let mut facts = parts.list(fact)?;
    let goes_on = |clause: &Clause| matches!(clause.shape, Shape::Continued | Shape::Governed);
    for index in 1..facts.items.len() {
        let Ok([before, clause]) = facts.items.get_disjoint_mut([index - 1, index]) else { continue };
        if goes_on(clause) {
            clause.subject.clone_from(&before.subject);
        }
        // A verb with the third person's -s is under no helping verb: "isn't stunned and attacks".
        if clause.shape == Shape::Governed && clause.verb.is_inflected {
            clause.shape = Shape::Continued;
        } else if clause.shape == Shape::Governed {
            let is_under_is =
                clause.object.is_none() && (clause.verb.form == Form::Past || clause.verb.verb == Verb::Be);
            clause.mood = Mood { voice: if is_under_is { before.mood.voice } else { Voice::Active }, ..before.mood };
        }
    }
    for index in (1..facts.items.len()).rev() {
        let Ok([before, clause]) = facts.items.get_disjoint_mut([index - 1, index]) else { continue };
        let period =
            |clause: &Clause| clause.adjuncts.iter().find(|it| matches!(it.kind, AdjunctKind::Duration(_))).cloned();
        if goes_on(clause) && before.mood.tense == Tense::Past && period(before).is_none() {
            before.adjuncts.extend(period(clause));
        }
    }
    Ok(facts)
}

fn existential(parts: &mut Parts<'_>) -> Built<Clause> {
    parts.marks(&["there", "is"]);
    let span = parts.span();
    let tense = if parts.says("was") { Tense::Past } else { Tense::Present };
    Ok(Clause {
        span,
        shape: Shape::Existential,
        subject: None,
        mood: Mood { modal: None, is_negated: parts.says("not"), voice: Voice::Is, tense },
        verb: be(span),
        more_verbs: Vec::new(),
        junction: Junction::And,
        object: Some(parts.next(term)?),
        adjuncts: Vec::new(),
    })
}

fn be(span: Span) -> VerbWord {
    VerbWord { span, verb: Verb::Be, form: Form::Base, state: None, is_inflected: false, is_get: false }
}

impl Found {
    fn read(&mut self, parts: &mut Parts<'_>) -> Built<()> {
        parts.marks(&["that", "who", "which", "ELLIPSIS"]);
        if parts.has(Rule::side) {
            parts.marks(&["to"]);
        }
        if parts.says("each") {
            if parts.peek() == Some(Rule::predicate) {
                return parts.unread();
            }
            self.adjuncts.push(parts.spanned(AdjunctKind::Adverb(Adverb::Each))?);
        }
        self.junction = Some(parts.junction()?);
        let has_predicate = parts.has(Rule::predicate);
        while let Some(rule) = parts.peek() {
            match rule {
                Rule::predicate => parts.next(|predicate| self.read(predicate))?,
                Rule::helper => self.helpers.push(parts.next(|helper| Ok((helper.node.word(), verb(helper)?)))?),
                // "Stops being" is "is no longer".
                Rule::ceasing => {
                    let span = parts.flag(rule).unwrap_or_default();
                    self.helpers.push(("is", be(span)));
                    self.adjuncts.push(Adjunct { span, kind: AdjunctKind::Adverb(Adverb::NoLonger) });
                }
                Rule::verb => {
                    let (extra, word) = parts.next(phrasal_verb)?;
                    self.adjuncts.extend(extra.map(|kind| Adjunct { span: word.span, kind }));
                    self.verbs.push(word);
                }
                Rule::cost_argument | Rule::effect_argument => self.adjuncts.push(parts.next(argument)?),
                // "You've spent [4] to play a spell this turn": the time is that of the spending.
                Rule::purpose => parts.next(|purpose| {
                    let period = purpose.optional(Rule::duration, adjunct)?;
                    self.adjuncts.extend([adjunct(purpose)?].into_iter().chain(period));
                    Ok(())
                })?,
                Rule::counters_held if self.object.is_none() => self.object = Some(parts.next(term)?),
                Rule::counters if self.verbs.is_empty() && self.helpers.is_empty() && parts.has(Rule::helper) => {
                    self.subject = Some(parts.next(term)?)
                }
                _ if is_adjunct(rule) => self.adjuncts.push(parts.next(adjunct)?),
                _ if has_predicate || matches!(rule, Rule::gap_subject | Rule::subjects) => {
                    self.subject = Some(parts.next(term)?)
                }
                _ if self.object.is_none() => self.object = Some(parts.next(term)?),
                _ => return parts.unread(),
            }
        }
        Ok(())
    }

    fn into_clause(mut self, span: Span) -> Built<Clause> {
        // With no other verb, the last helping verb is the main one: "you have", "it is", "you don't".
        let main = self.helpers.iter().rposition(|(word, _)| *word != "not").filter(|_| self.verbs.is_empty());
        let mut mood = Mood::default();
        for (index, (word, helper)) in self.helpers.iter().enumerate() {
            let modal = match *word {
                "may" => Some(Modal::May),
                "can" | "could" => Some(Modal::Can),
                "must" => Some(Modal::Must),
                "would" => Some(Modal::Would),
                _ => None,
            };
            if modal.is_some() && mood.modal.is_some() || *word == "not" && mood.is_negated {
                return Err(Unread::Words(helper.span));
            }
            mood.modal = mood.modal.or(modal);
            mood.is_negated |= *word == "not";
            match helper.verb {
                Verb::Become => mood.voice = Voice::Becomes,
                Verb::Be if modal.is_none() && *word != "not" && mood.voice == Voice::Active => mood.voice = Voice::Is,
                _ => {}
            }
            if *word == "have" && main != Some(index) || matches!(*word, "was" | "did" | "had" | "could" | "became") {
                mood.tense = Tense::Past;
            }
        }
        self.agree(mood, main)?;
        let verb = match main {
            _ if !self.verbs.is_empty() => self.verbs.remove(0),
            Some(index) => self.helpers[index].1,
            None => be(span),
        };
        if verb.form == Form::Past && mood.voice == Voice::Active {
            mood.tense = Tense::Past;
        }
        let verb = match self.object.as_mut().map(|object| &mut object.kind) {
            Some(TermKind::Caused(caused)) => {
                // A condition or a moment is that of the whole instruction.
                self.adjuncts.extend(caused.adjuncts.extract_if(.., |it| {
                    matches!(
                        it.kind,
                        AdjunctKind::Condition(Conditional { connective: Connective::If | Connective::Unless, .. })
                            | AdjunctKind::Occasions(_)
                    )
                }));
                VerbWord { verb: Verb::Have, ..verb }
            }
            // To get a counter is to gain it, which having one is not.
            Some(TermKind::Counters(_)) if verb.is_get && verb.verb == Verb::Have => {
                VerbWord { verb: Verb::Gain, ..verb }
            }
            Some(TermKind::Declined(_) | TermKind::Modes(_)) => VerbWord { verb: Verb::Choose, ..verb },
            _ => verb,
        };
        Ok(self.finish(span, mood, verb))
    }

    /// Refuses a verb in a form that its helping verbs rule out, since either of them could be the slip.
    fn agree(&self, mood: Mood, main: Option<usize>) -> Built<()> {
        let helps = |words: &[&str]| {
            self.helpers.iter().enumerate().any(|(index, (word, _))| words.contains(word) && main != Some(index))
        };
        let wanted = match self.verbs.first() {
            _ if mood.voice != Voice::Active || helps(&["have", "had"]) => Form::Past,
            _ if mood.modal.is_some() || helps(&["do", "did"]) => Form::Base,
            first => first.map_or(Form::Base, |first| first.form),
        };
        let disagrees = |word: &&VerbWord| {
            let (forms, is_passive) = (word.verb.forms(), mood.voice != Voice::Active);
            let has_one_form =
                word.verb == Verb::Be || forms.base == forms.participle || is_passive && word.state.is_some();
            word.form != wanted && !has_one_form || is_passive && word.verb == Verb::Die
        };
        self.verbs.iter().find(disagrees).map_or(Ok(()), |word| Err(Unread::Words(word.span)))
    }

    fn finish(self, span: Span, mood: Mood, verb: VerbWord) -> Clause {
        let Self { subject, helpers: _, verbs: more_verbs, junction, object, adjuncts } = self;
        let junction = junction.unwrap_or(Junction::And);
        Clause { span, shape: Shape::Full, subject, mood, verb, more_verbs, junction, object, adjuncts }
    }
}

/// The cost or the effect that a set's action takes.
fn argument(parts: &mut Parts<'_>) -> Built<Adjunct> {
    parts.marks(&["PRICED", "LEADS", "—"]);
    let kind = match parts.rule() {
        Rule::cost_argument => AdjunctKind::CostArgument(parts.next(super::line::cost)?),
        _ => AdjunctKind::EffectArgument(parts.next(super::line::sentences)?),
    };
    parts.spanned(kind)
}

/// A verb, and what the words that go with it add: "burn out", "choose new targets for".
fn phrasal_verb(parts: &mut Parts<'_>) -> Built<(Option<AdjunctKind>, VerbWord)> {
    if parts.has(Rule::participle) {
        return parts.next(phrasal_verb);
    }
    let particles = [("out", Adverb::Out), ("TARGET", Adverb::OnlyTargets)];
    let particle =
        particles.into_iter().find(|(word, _)| parts.says(word)).map(|(_, adverb)| AdjunctKind::Adverb(adverb));
    let is_anew = parts.says("new");
    parts.marks(&["a"]);
    let (word, number) = numbered_verb(parts)?;
    Ok((
        particle.or(number.map(AdjunctKind::Number)),
        if is_anew { VerbWord { verb: Verb::Rechoose, ..word } } else { word },
    ))
}

pub fn verb(parts: &mut Parts<'_>) -> Built<VerbWord> {
    if let (word, None) = numbered_verb(parts)? { Ok(word) } else { parts.unread() }
}

fn numbered_verb(parts: &mut Parts<'_>) -> Built<(VerbWord, Option<Figure>)> {
    let Some(token) = parts.token() else { return parts.unread() };
    // To make something Rooted is to give it that status.
    let gives = token.word == "make" && !parts.says("new");
    parts.marks(&["at", "off", "new", "choice", "for"]);
    let ((verb, form), number) = match token.value {
        Value::Verb(verb, form, number) => ((Verb::Defined(verb), form), number),
        _ => (Verb::of(if gives { "give" } else { token.word }).unwrap_or((Verb::Be, Form::Base)), None),
    };
    let (span, state, is_get) = (parts.span(), state_of(token), token.word == "get");
    Ok((VerbWord { span, verb, form, state, is_inflected: token.inflected, is_get }, number))
}
