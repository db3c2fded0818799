//! The actions that a set defines, and the parameters of its definitions.

use macro_rules_attribute::apply;

use crate::{
    Ability, Action, Amount, Binding, CardType, Effect, Kinds, Name, ParameterType, Role, Selector, ShortName, Var,
};

/// Names an action that a set defines.
#[apply(part!)]
#[derive(Copy)]
pub struct OwnAction {
    pub name: ShortName,
    pub object: Option<ObjectType>,
}

/// What a set's action is done to.
#[apply(part!)]
#[derive(Copy)]
pub enum ObjectType {
    Unit,
    Gear,
    Permanent,
    Battlefield,
    /// In any zone.
    Card,
    Player,
}

/// An `action` block.
#[apply(part!)]
pub struct ActionDefinition {
    pub verb: OwnAction,
    pub parameters: Vec<ParameterType>,
    /// The third person, past, participle and -ing of an irregular verb.
    #[schemars(with = "Vec<String>")]
    pub forms: Vec<Name>,
    /// The types of card that can use it, if what it says of `This` does not suit them all.
    pub on: Vec<CardType>,
    /// With `Amount::Parameter`, `Effect::Parameter` and `Effect::SecondParameter` where the parameters go.
    pub text: ActionText,
}

/// What an action does for one of its events. `You` is the performer, and every choice is made on resolution. It sees
/// the variables of the card that uses it, which does not see its own.
#[apply(part!)]
pub struct ActionText {
    /// The object is `Role::Subject`, and the number `Role::Amount`.
    pub binds: Vec<Binding>,
    pub effect: Effect,
}

/// The parameters of a keyword or an action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parameters {
    pub number: bool,
    pub cost: bool,
    pub effect: bool,
    /// What may be shown off.
    pub objects: bool,
    pub object: Option<ObjectType>,
}

impl OwnAction {
    pub const fn action(self) -> Action {
        Action::Own { verb: self }
    }

    /// As it is written inside a sentence.
    pub fn word(self) -> &'static str {
        Name::from(&self.name.name().to_lowercase()).as_str()
    }
}

impl ObjectType {
    pub const ALL: [Self; 6] = [Self::Unit, Self::Gear, Self::Permanent, Self::Battlefield, Self::Card, Self::Player];

    /// How a definition writes it.
    pub fn word(self) -> &'static str {
        ["UNIT", "GEAR", "PERMANENT", "BATTLEFIELD", "CARD", "PLAYER"][self as usize]
    }

    /// The same word as cards write it.
    pub fn noun(self) -> &'static str {
        ["unit", "gear", "permanent", "battlefield", "card", "player"][self as usize]
    }

    pub const fn kinds(self) -> Kinds {
        [Kinds::UNIT, Kinds::GEAR, Kinds::PERMANENT, Kinds::BATTLEFIELD, Kinds::CARD, Kinds::PLAYER][self as usize]
    }
}

impl ParameterType {
    pub const ALL: [Self; 4] = [Self::Number, Self::Cost, Self::Effect, Self::Objects];

    /// How a definition writes it.
    pub fn word(self) -> &'static str {
        ["X", "COST", "EFFECT", "OBJECTS"][self as usize]
    }
}

impl Parameters {
    pub fn of(types: impl IntoIterator<Item = ParameterType>) -> Self {
        let mut has = [false; ParameterType::ALL.len()];
        types.into_iter().for_each(|parameter| has[parameter as usize] = true);
        let [number, cost, effect, objects] = has;
        Self { number, cost, effect, objects, object: None }
    }

    /// All but an action's object, in the order that cards give them.
    pub fn types(self) -> impl Iterator<Item = ParameterType> {
        let has = [self.number, self.cost, self.effect, self.objects];
        ParameterType::ALL.into_iter().filter(move |parameter| has[*parameter as usize])
    }

    /// As they follow the name in a definition.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        self.types().map(ParameterType::word).chain(self.object.map(ObjectType::word))
    }

    /// What stands for `EFFECT` in the definition.
    pub fn effect_placeholder(self) -> Effect {
        if self.cost { Effect::SecondParameter } else { Effect::Parameter }
    }
}

impl ActionDefinition {
    pub fn name(&self) -> Name {
        self.verb.name.name()
    }

    pub fn takes(&self) -> Parameters {
        Parameters { object: self.verb.object, ..Parameters::of(self.parameters.iter().copied()) }
    }
}

impl Ability {
    /// Whether it is a keyword that stands for some of a spell's instructions. See `Effect::OfKeyword`.
    pub fn instructs(&self) -> bool {
        matches!(self, Self::Keyword { expansion, .. } if expansion.iter().any(|it| matches!(it, Self::Instructions { .. })))
    }
}

impl ActionText {
    /// The variable that holds a part of the event.
    pub fn var(&self, role: Role) -> Option<Var> {
        self.binds.iter().find(|binding| binding.role == role).map(|binding| binding.var)
    }

    /// The text as an ability that does the action to this card or its controller, for whatever works on abilities.
    pub fn as_ability(self, verb: OwnAction) -> Ability {
        let objects = verb.object.map(|it| if it == ObjectType::Player { Selector::You } else { Selector::This });
        let amount = Some(Amount::Parameter);
        Ability::Instructions { effect: Effect::Act { verb, objects, amount, text: Box::new(self) } }
    }
}
