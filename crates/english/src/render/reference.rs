//! Pronouns: what to call a thing that the text has already mentioned.

use std::collections::BTreeMap;

use rift_ir::{
    Action, Amount, Aspect, CardType, Changes, Choice, Filter, Link, Name, Query, Range, Role, Selector, Var, Zone,
};

use super::english::{Noun, Number, Tense, participle};
use super::words;
use super::writer::{Writer, them, you};

/// What a variable holds, as far as words for it go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Referent {
    pub sort: Sort,
    /// "Unit", "battlefield", "player".
    pub head: String,
    /// "Friendly" or "enemy".
    pub side: Option<&'static str>,
    /// An adjective that it was described with: "exhausted".
    pub state: Option<&'static str>,
    /// What was done to it: "kill", "choose".
    pub deed: Option<&'static str>,
    /// Its part in the event that the ability waited for.
    pub part: Option<(Action, Role)>,
    pub presence: Presence,
    /// Whether it is several things that are each meant alone, so that "their Might" is no total.
    pub is_each: bool,
    pub number: Number,
    /// Whether it is known to be a card of yours, which goes to "your hand" and not "its owner's".
    pub is_yours: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Object,
    Player,
    Location,
    /// Something named with `Effect::Name`.
    Word(Aspect),
    /// The players who picked a word in a vote.
    Voters(Name),
}

/// Whether a thing is on the board. One that has left it is spoken of in the past tense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    OnBoard,
    Gone,
    Elsewhere,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Referents {
    known: BTreeMap<Var, Referent>,
    /// The variables of the current ability, in the order of their introduction.
    introduced: Vec<Var>,
    /// Who carried out the instruction that bound a variable.
    doers: BTreeMap<Var, Noun>,
    /// The words for a variable's first mention: the subject of a condition, or nothing in a relative clause.
    topics: BTreeMap<Var, Noun>,
    /// How many each player has of what several players bound.
    shares: BTreeMap<Var, Number>,
    /// Variables of which at most one holds anything, since they are bound in different branches.
    alternatives: Vec<Vec<Var>>,
    /// The amounts of damage that instructions really dealt, which may not be what they said.
    pub dealt: Vec<Var>,
    /// The variables that are called "the first", "the second" and so on.
    pub ordered: Vec<Var>,
}

impl Referent {
    pub fn new(sort: Sort, head: &str, number: Number) -> Self {
        Self {
            sort,
            head: head.to_owned(),
            side: None,
            state: None,
            deed: None,
            part: None,
            presence: Presence::Elsewhere,
            is_each: false,
            number,
            is_yours: false,
        }
    }

    pub fn after(self, verb: &'static str) -> Self {
        Self { deed: Some(verb), ..self }
    }

    /// The same things, once an action has happened to them.
    pub fn changed_by(self, action: Action) -> Self {
        let leaves = self.presence == Presence::OnBoard && action.facts().changes.contains(Changes::ZONE);
        if leaves { Self { presence: Presence::Gone, ..self } } else { self }
    }

    /// What singles it out by what happened to it: "the killed unit", "the unit that died".
    pub fn definite(&self) -> Option<String> {
        let head = self.number.inflect(&self.head);
        let verb = match (self.deed, self.part) {
            (Some(deed), _) => deed,
            (None, Some((Action::Kill, Role::Subject))) => return Some(format!("the {head} that died")),
            (None, Some((action, Role::Subject))) => words::verb(action),
            _ => return None,
        };
        Some(format!("the {} {head}", participle(verb)))
    }

    pub fn numbered(self, number: Number) -> Self {
        Self { number, ..self }
    }
}

impl Referents {
    pub fn bind(&mut self, var: Var, referent: Referent) {
        if !self.introduced.contains(&var) {
            self.introduced.push(var);
        }
        self.known.insert(var, referent);
    }

    /// Binds what an instruction acted on. If `same` already holds that, the two are one thing to a pronoun.
    pub fn bind_outcome(&mut self, var: Var, referent: Referent, same: Option<Var>) {
        self.introduced.retain(|other| Some(*other) != same);
        if let Some(earlier) = same.and_then(|same| self.known.get_mut(&same)) {
            earlier.deed = referent.deed;
        }
        self.bind(var, referent);
    }

    pub fn mark(&self) -> Vec<Var> {
        self.introduced.clone()
    }

    /// Notes that what was introduced since the mark was bound once for each of several players.
    pub fn pool(&mut self, mark: &[Var]) {
        for var in self.introduced.iter().filter(|var| !mark.contains(var)) {
            if let Some(referent) = self.known.get_mut(var) {
                self.shares.insert(*var, std::mem::replace(&mut referent.number, Number::Plural));
            }
        }
    }

    /// Notes that what was introduced since the mark was bound in one branch or another.
    pub fn branch(&mut self, mark: &[Var]) {
        self.alternatives.push(self.introduced.iter().copied().filter(|var| !mark.contains(var)).collect());
    }

    pub fn are_alternatives(&self, parts: &[Selector]) -> bool {
        let is_among = |vars: &Vec<Var>, part: &Selector| matches!(part, Selector::Bound { var } if vars.contains(var));
        !parts.is_empty() && self.alternatives.iter().any(|vars| parts.iter().all(|part| is_among(vars, part)))
    }

    /// One player's part of what several bound.
    pub fn share(&self, var: Var) -> Referent {
        let whole = self.get(var);
        Referent { number: self.shares.get(&var).copied().unwrap_or(whole.number), ..whole }
    }

    /// Notes what has been done to the things in a variable.
    pub fn undergo(&mut self, var: Var, action: Action) {
        if let Some(referent) = self.known.get_mut(&var) {
            *referent = referent.clone().changed_by(action);
            referent.deed = if action == Action::Kill { Some(words::verb(action)) } else { referent.deed };
        }
    }

    /// Notes that what would leave the board is still there.
    pub fn restore(&mut self, var: Var) {
        if let Some(referent) = self.known.get_mut(&var).filter(|referent| referent.presence == Presence::Gone) {
            referent.presence = Presence::OnBoard;
        }
    }

    /// Binds the copy of a spell, which is no rival of other things for a pronoun.
    pub fn bind_copy(&mut self, var: Var) {
        self.known.insert(var, Referent::new(Sort::Object, "copy", Number::Singular));
    }

    /// Binds the players who voted for a word.
    pub fn bind_ballot(&mut self, var: Var, word: Name) {
        self.bind(var, Referent::new(Sort::Voters(word), "player", Number::Plural));
    }

    /// Binds the thing that a condition is about, which is called `noun` the first time.
    pub fn bind_topic(&mut self, var: Var, referent: Referent, noun: Noun) {
        self.known.insert(var, referent);
        self.topics.insert(var, noun);
    }

    pub fn take_topic(&mut self, var: Var) -> Option<Noun> {
        self.topics.remove(&var)
    }

    pub fn done_by(&mut self, var: Var, doer: Noun) {
        self.doers.insert(var, doer);
    }

    pub fn doer(&self, var: Var) -> Option<Noun> {
        self.doers.get(&var).cloned()
    }

    pub fn next_ability(&mut self) {
        self.introduced.clear();
        self.ordered.clear();
    }

    pub fn get(&self, var: Var) -> Referent {
        self.known.get(&var).cloned().unwrap_or_else(|| Referent::new(Sort::Object, "card", Number::Singular))
    }

    /// The other things of the ability that the same pronoun could stand for.
    fn rivals(&self, var: Var, own: &Referent) -> Vec<Referent> {
        let others = self.introduced.iter().filter(|other| **other != var).map(|other| self.get(*other));
        others.filter(|other| other.sort == own.sort && other.number == own.number).collect()
    }
}

impl Writer<'_> {
    pub(super) fn pronoun(&mut self, var: Var) -> Noun {
        if let Some(object) = self.parameters.object.filter(|_| self.given == Some(var)) {
            return Noun::third(object.word(), Number::Singular);
        }
        self.pronoun_for(var, self.referents.get(var))
    }

    pub(super) fn pronoun_for(&mut self, var: Var, own: Referent) -> Noun {
        if let Some(topic) = self.referents.take_topic(var) {
            return topic;
        }
        if let Some(nth) = self.by_order(var) {
            return Noun::third(nth, Number::Singular);
        }
        if own.head == "copy" {
            return Noun::third("the copy", Number::Singular);
        }
        let (number, head) = (own.number, own.number.inflect(&own.head));
        let third = |text: String| Noun::third(text, number);
        let it = number.pick(third("it".to_owned()), them());
        let that = third(format!("{} {head}", number.pick("that", "those")));
        let rivals = self.referents.rivals(var, &own);
        let mut wordings = match own.sort {
            Sort::Word(Aspect::Name) => return third(self.either("name", &["that name", "the named name"]).to_owned()),
            Sort::Word(aspect) => return third(format!("the named {}", words::aspect(aspect))),
            Sort::Voters(word) if number == Number::Plural => {
                return Noun::third(format!("each player that chooses {word}"), Number::Singular);
            }
            Sort::Player if rivals.is_empty() => vec![them(), that],
            Sort::Player | Sort::Voters(_) => vec![that, them()],
            Sort::Object if rivals.is_empty() => vec![it, that],
            Sort::Object | Sort::Location => vec![that, it],
        };
        let namesakes: Vec<_> = rivals.iter().filter(|rival| rival.head == own.head).collect();
        let is_far = !self.referents.introduced.contains(&var);
        if let Some(deed) = own.deed.map(participle).filter(|deed| !deed.contains(' ')) {
            let settles_it = is_far || !namesakes.is_empty() && namesakes.iter().all(|rival| rival.deed != own.deed);
            wordings.insert(
                if settles_it && deed != "chosen" { 0 } else { wordings.len() },
                third(format!("the {deed} {head}")),
            );
        }
        if let Some(side) = own.side {
            let settles_it = !namesakes.is_empty() && namesakes.iter().all(|rival| rival.side != own.side);
            wordings.insert(if settles_it { 0 } else { wordings.len() }, third(format!("the {side} {head}")));
        }
        if let Some(state) = own.state.filter(|_| !namesakes.is_empty()) {
            let settles_it = namesakes.iter().all(|rival| rival.state != own.state && rival.side == own.side);
            wordings.insert(if settles_it { 0 } else { wordings.len() }, third(format!("the {state} {head}")));
        }
        wordings.extend(own.definite().filter(|_| own.deed.is_none()).map(third));
        if own.sort == Sort::Object {
            wordings.push(number.pick(them(), Noun::third("it", Number::Singular)));
            wordings.extend((!namesakes.is_empty()).then(|| third(format!("the other {head}"))));
            wordings.extend((own.head != "card").then(|| third(number.pick("that card", "those cards").to_owned())));
            wordings.extend(own.deed.map(|deed| third(format!("the {head} {}", you().does(deed, Tense::Past)))));
        }
        self.either("pronoun", &wordings)
    }

    /// What a variable would hold if it were bound to what the selector yields.
    pub(super) fn referent(&self, selector: &Selector) -> Referent {
        let one = |sort, head| Referent::new(sort, head, Number::Singular);
        match selector {
            Selector::This => one(Sort::Object, &words::card_type(self.card_type)),
            Selector::ShownOff { .. } => one(Sort::Object, "card"),
            Selector::Grantor => one(Sort::Object, "gear"),
            Selector::Of { link: Link::Host, .. } => one(Sort::Object, "unit"),
            Selector::Of { link: Link::Source | Link::Target, .. } => one(Sort::Object, "card"),
            Selector::You
            | Selector::Performer
            | Selector::Of { link: Link::Controller, .. }
            | Selector::Of { link: Link::Owner, .. } => one(Sort::Player, "player"),
            Selector::Bound { var } | Selector::Linked { var } => self.referents.get(*var),
            Selector::Share { var } => self.referents.share(*var),
            Selector::All { query: query @ Query { among: Range::Within { .. }, filters } }
                if self.sought.as_ref() == Some(filters) =>
            {
                self.referent_among(query)
            }
            Selector::All { query } => self.referent_among(query).numbered(Number::Plural),
            Selector::Next { query, .. } => self.referent_among(query),
            Selector::Chosen { choice } => self.referent_among(&choice.query).numbered(number_of(choice)),
            Selector::Union { of } if self.referents.are_alternatives(of) => self.referent(&of[0]),
            Selector::Union { of } => {
                let mut first = of.first().map_or(one(Sort::Object, "card"), |first| self.referent(first));
                if first.sort == Sort::Object && of.iter().any(|part| self.referent(part).head != first.head) {
                    "card".clone_into(&mut first.head);
                }
                Referent {
                    side: None,
                    is_yours: of.iter().all(|part| self.referent(part).is_yours),
                    ..first.numbered(Number::Plural)
                }
            }
            Selector::Top { count, deck, of } => {
                let single = **count == Amount::from(1) && !matches!(of.selector(), Selector::All { .. });
                let head = if *deck == Zone::RuneDeck { "rune" } else { "card" };
                let cards = Referent::new(Sort::Object, head, if single { Number::Singular } else { Number::Plural });
                Referent { is_yours: self.is_you(of), ..cards }
            }
            Selector::TopUntil { of, .. } => {
                Referent { is_yours: self.is_you(of), ..Referent::new(Sort::Object, "card", Number::Plural) }
            }
            Selector::Of { link: Link::Location, .. } => one(Sort::Location, "location"),
            Selector::Of { link: Link::Battlefield, .. } => one(Sort::Location, "battlefield"),
            Selector::Of { link: Link::Base, .. } => one(Sort::Location, "base"),
        }
    }

    pub(super) fn referent_among(&self, query: &Query) -> Referent {
        let has = |filter: Filter| query.filters.contains(&filter);
        let named = query.filters.iter().find_map(|filter| match filter {
            Filter::Type { is } => Some(words::card_type(*is)),
            Filter::Tag { tag } if !query.filters.iter().any(|f| matches!(f, Filter::Type { .. })) => {
                Some(tag.to_string())
            }
            Filter::Ability => Some("ability".to_owned()),
            Filter::Base => Some("base".to_owned()),
            _ => None,
        });
        let (sort, head) = match &query.among {
            Range::Players => (Sort::Player, "player".to_owned()),
            Range::Locations => (Sort::Location, named.unwrap_or("location".to_owned())),
            Range::Buffs => (Sort::Object, "buff".to_owned()),
            Range::Within { of } => {
                let whole = self.referent(of);
                (whole.sort, named.unwrap_or(whole.head))
            }
            _ if has(Filter::Type { is: CardType::Battlefield }) => (Sort::Location, "battlefield".to_owned()),
            _ => (Sort::Object, named.unwrap_or(if has(Filter::Token) { "token" } else { "card" }.to_owned())),
        };
        let sides = [(Filter::Friendly, "friendly"), (Filter::Enemy, "enemy")];
        let side = sides.into_iter().find(|(filter, _)| sort != Sort::Player && has(filter.clone()));
        let is_yours = matches!(&query.among, Range::Within { of } if self.referent(of).is_yours)
            || query
                .filters
                .iter()
                .any(|it| matches!(it, Filter::Has { link: Link::Owner, one_of } if self.is_you(one_of)));
        let state = query.filters.iter().find_map(|filter| match filter {
            Filter::Status { status } => Some(words::status(*status)).filter(|word| !word.contains(' ')),
            _ => words::adjective(filter),
        });
        let presence = match &query.among {
            Range::Zones { zones } if *zones == [Zone::Board] => Presence::OnBoard,
            Range::Within { of } => self.referent(of).presence,
            _ => Presence::Elsewhere,
        };
        Referent {
            side: side.map(|(_, word)| word),
            state,
            presence,
            is_yours,
            ..Referent::new(sort, &head, Number::Singular)
        }
    }

    pub(super) fn is_you(&self, player: &Selector) -> bool {
        *player == Selector::You || (*player == Selector::Performer && self.performer.text == "you")
    }
}

pub(super) fn number_of(choice: &Choice) -> Number {
    if choice.is_single() { Number::Singular } else { Number::Plural }
}
