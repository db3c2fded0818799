//! The names that a set brings to the language.

use rift_ir::{
    Ability, ActionDefinition, CardType, KeywordDefinition, KeywordRule, MarkDefinition, Name, OwnAction, Parameters,
};
use rift_syntax::text::{Inflection, NameClass, OwnForm};

/// The tags, tokens and keywords that card text may name.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    tags: Vec<Name>,
    tokens: Vec<TokenFacts>,
    keywords: Vec<KeywordDefinition>,
    marks: Vec<MarkDefinition>,
    /// The forms of every action, which text can speak of before the action's own text is compiled.
    verbs: Vec<OwnForm>,
    actions: Vec<ActionDefinition>,
    /// Every name, sorted by its first letter in lower case.
    index: Vec<(char, Name, NameClass)>,
}

/// What a token's header says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TokenFacts {
    pub name: Name,
    pub types: Vec<CardType>,
    pub might: Option<i32>,
    pub tags: Vec<Name>,
    /// Its own abilities, which a card that plays it may repeat without giving them again.
    pub abilities: Vec<Ability>,
}

impl Default for Vocabulary {
    fn default() -> Self {
        Self::new()
    }
}

impl Vocabulary {
    /// One with no names. The prelude adds the standard ones.
    pub fn new() -> Self {
        Self {
            tags: Vec::new(),
            tokens: Vec::new(),
            keywords: Vec::new(),
            marks: Vec::new(),
            verbs: Vec::new(),
            actions: Vec::new(),
            index: Vec::new(),
        }
    }

    pub fn add_tag(&mut self, tag: Name) {
        if !self.tags.contains(&tag) {
            self.tags.push(tag);
            self.list(tag, NameClass::Noun);
        }
    }

    /// Declares a token and its tags. A later token of the same name replaces the earlier.
    pub fn add_token(&mut self, token: TokenFacts) {
        token.tags.iter().for_each(|tag| self.add_tag(*tag));
        self.list(token.name, NameClass::Noun);
        self.tokens.retain(|earlier| earlier.name != token.name);
        self.tokens.push(token);
    }

    /// Declares a keyword that has been compiled. It replaces an earlier one of the same name.
    pub fn add_keyword(&mut self, keyword: KeywordDefinition) {
        self.index.retain(|(_, name, class)| *name != keyword.name || !matches!(class, NameClass::Keyword(_)));
        self.list(keyword.name, NameClass::Keyword(keyword.takes()));
        self.keywords.retain(|earlier| earlier.name != keyword.name);
        self.keywords.push(keyword);
    }

    /// Declares a counter or a status, or replaces its definition. Card text needs to know only its form and its holders.
    pub fn add_mark(&mut self, mark: MarkDefinition) {
        match self.marks.iter_mut().find(|earlier| earlier.name == mark.name) {
            Some(earlier) => *earlier = mark,
            None => {
                self.list(mark.name, if mark.is_counter() { NameClass::Counter } else { NameClass::Status });
                self.marks.push(mark);
            }
        }
    }

    pub fn marks(&self) -> &[MarkDefinition] {
        &self.marks
    }

    pub fn mark(&self, name: Name) -> Option<&MarkDefinition> {
        self.marks.iter().find(|mark| mark.name == name)
    }

    /// Declares the verb of an action, in place of any other of its name.
    pub fn add_verb(&mut self, verb: OwnAction, takes: Parameters, irregular: &[Name]) {
        self.verbs.retain(|form| form.verb.name != verb.name);
        self.verbs.extend(OwnForm::all(verb, takes, irregular));
    }

    /// Gives a declared verb its text.
    pub fn add_action(&mut self, action: ActionDefinition) {
        self.actions.retain(|earlier| earlier.verb.name != action.verb.name);
        self.actions.push(action);
    }

    pub fn verbs(&self) -> &[OwnForm] {
        &self.verbs
    }

    pub fn actions(&self) -> &[ActionDefinition] {
        &self.actions
    }

    pub fn action(&self, verb: OwnAction) -> Option<&ActionDefinition> {
        self.actions.iter().find(|action| action.verb == verb)
    }

    /// The action on an object whose participle is spelt like a status.
    pub fn action_spelt(&self, status: Name) -> Option<OwnAction> {
        let is_alike =
            |form: &&OwnForm| form.inflection == Inflection::Participle && form.written.eq_ignore_ascii_case(&status);
        self.verbs.iter().find(is_alike).map(|form| form.verb).filter(|verb| verb.object.is_some())
    }

    /// Whether a set's action has a number.
    pub fn is_counted(&self, verb: OwnAction) -> bool {
        self.verbs.iter().any(|form| form.verb == verb && form.takes.number)
    }

    fn list(&mut self, name: Name, class: NameClass) {
        if let Some(letter) = initial(&name) {
            self.index.insert(self.index.partition_point(|entry| entry.0 <= letter), (letter, name, class));
        }
    }

    /// The declared names that begin with this letter, in any case.
    pub fn starting_with(&self, letter: char) -> impl Iterator<Item = (Name, NameClass)> {
        let letter = letter.to_ascii_lowercase();
        let from = &self.index[self.index.partition_point(|entry| entry.0 < letter)..];
        from.iter().take_while(move |entry| entry.0 == letter).map(|(_, name, class)| (*name, *class))
    }

    /// The rule of the game that a keyword carries.
    pub fn rule_of(&self, name: Name) -> Option<KeywordRule> {
        self.keyword(name)?.rule
    }

    /// The event that a keyword's triggered ability waits for.
    pub(crate) fn triggering_action(&self, name: Name) -> Option<rift_ir::Action> {
        let [Ability::Triggered { trigger }] = &self.keyword(name)?.expansion[..] else { return None };
        if let [event] = &trigger.events[..] { Some(event.action) } else { None }
    }

    pub fn tags(&self) -> &[Name] {
        &self.tags
    }

    pub fn tokens(&self) -> &[TokenFacts] {
        &self.tokens
    }

    pub fn keywords(&self) -> &[KeywordDefinition] {
        &self.keywords
    }

    /// The names that only one of the two has, or that they define differently.
    pub fn differences(&self, other: &Self) -> Vec<Name> {
        fn unshared<'a, T: PartialEq>(a: &'a [T], b: &'a [T]) -> impl Iterator<Item = &'a T> {
            let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
            let (a, b) = (&a[start..], &b[start..]);
            a.iter().filter(|item| !b.contains(item)).chain(b.iter().filter(|item| !a.contains(item)))
        }
        let mut names: Vec<_> = unshared(&self.tags, &other.tags).copied().collect();
        names.extend(unshared(&self.tokens, &other.tokens).map(|token| token.name));
        names.extend(unshared(&self.keywords, &other.keywords).map(|keyword| keyword.name));
        names.extend(unshared(&self.marks, &other.marks).map(|mark| mark.name));
        names.extend(unshared(&self.verbs, &other.verbs).map(|form| form.written));
        for action in unshared(&self.actions, &other.actions) {
            names.extend(self.verbs.iter().filter(|form| form.verb == action.verb).map(|form| form.written));
        }
        names.sort_unstable();
        names.dedup();
        names
    }

    pub fn token(&self, name: Name) -> Option<&TokenFacts> {
        self.tokens.iter().find(|token| token.name == name)
    }

    pub fn keyword(&self, name: Name) -> Option<&KeywordDefinition> {
        self.keywords.iter().find(|keyword| keyword.name == name)
    }
}

fn initial(name: &str) -> Option<char> {
    name.chars().next().map(|letter| letter.to_ascii_lowercase())
}
