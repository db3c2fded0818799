//! A card or ability that could be played, with everything that is known before any choice is made.

use rift_ir::{Action, CardType, Rule, Speed, Zone};
use smallvec::{SmallVec, smallvec};

use super::route::{Route, speed_of};
use super::{Funds, Order};
use crate::context::{Bindings, Head, Tag};
use crate::layers::{Fixed, Instance};
use crate::library::{Class, CostPlan, Kind, Leaf};
use crate::object::effect_bit;
use crate::query::{InPlay, Scope};
use crate::{Flags, Game, Object, ObjectId, PlayerId};

#[derive(Clone, Debug)]
pub(crate) struct Proposal<'l> {
    /// It, as it is or would be on the chain.
    pub object: Object,
    pub head: Head,
    /// Its instructions, which a permanent lacks.
    pub leaf: Option<&'l Leaf<'l>>,
    /// The ability that it is.
    pub instance: Option<Instance<'l>>,
    pub origin: Origin<'l>,
    pub speed: Option<Speed>,
    /// Its abilities about being played, printed or given.
    pub own: Vec<Instance<'l>>,
    pub own_classes: Class,
    pub routes: SmallVec<[Route<'l>; 1]>,
    /// Its additional costs.
    pub extras: Vec<Instance<'l>>,
    /// What a trigger's event bound.
    pub bindings: Bindings<'l>,
    pub means: Funds,
    /// Whether its targets, modes and location can bear on its being legal only through Deflect.
    pub is_plain: bool,
    /// Whether any of its costs may take more than resources.
    pub has_steps: bool,
}

/// Why it is being played.
#[derive(Clone, Debug)]
pub(crate) enum Origin<'l> {
    /// A player chooses to, at a time that needs this permission.
    Discretion {
        needs: Option<Speed>,
    },
    Effect(Box<Order<'l>>),
    Trigger,
    /// It is on the chain already, and its choices are being made anew (750).
    Rechoosing {
        runs: u8,
        chooser: PlayerId,
    },
    /// Only its cost is paid, by a running effect (821.1.c).
    CostOnly,
}

/// A play can have no more additional costs than there are bits to note them in.
const MAX_EXTRAS: usize = 32;

impl<'l> Game<'l> {
    /// A card that `player` would play, from where it is or from where it was put on the chain.
    pub(crate) fn propose_card(
        &self,
        card: &Object,
        player: PlayerId,
        origin: Origin<'l>,
        means: Funds,
    ) -> Proposal<'l> {
        let from = if card.zone == Zone::Chain { card.played_from } else { Some(card.zone) };
        let mut keywords = card.keywords;
        if from == Some(Zone::Facedown) {
            // 811.6
            keywords.add(crate::library::keyword::REACTION);
        }
        let object =
            Object { zone: Zone::Chain, controller: player, keeper: player, played_from: from, keywords, ..*card };
        let hidden_at = card.battlefield().filter(|_| from == Some(Zone::Facedown));
        let text = &self.definition(card).text;
        let leaf = text.instructions().filter(|_| card.is(CardType::Spell));
        let head = Head { item: Some(card.id), hidden_at, ..Head::new(card.id.into(), player) };
        let mut proposal = Proposal::new(object, head, leaf, origin, means);
        let printed = if text.own.is_empty() { &[][..] } else { &text.leaves };
        proposal.gather(self, printed);
        proposal.speed = speed_of(&proposal.object);
        match &proposal.origin {
            Origin::Effect(order) => proposal.routes.push(order.route),
            _ => proposal.find_routes(self),
        }
        proposal.note_plainness(self);
        proposal
    }

    /// An activated or triggered ability. `object` is the one on the chain, if it is there yet.
    #[inline(always)]
    pub(crate) fn propose_ability(
        &self,
        instance: Instance<'l>,
        object: Object,
        head: Head,
        origin: Origin<'l>,
        means: Funds,
    ) -> Proposal<'l> {
        let mut proposal =
            Proposal::new(object, Head { item: Some(object.id), ..head }, Some(instance.leaf), origin, means);
        proposal.instance = Some(instance);
        if let Kind::Activation(activation) = instance.leaf.kind {
            proposal.speed = activation.speed;
        }
        proposal.routes = smallvec![Route::default()];
        proposal.gather(self, &instance.leaf.riders);
        proposal.note_plainness(self);
        proposal
    }

    /// The object that an ability is on the chain.
    pub(crate) fn ability_object(&self, leaf: &Leaf<'l>, head: &Head) -> Object {
        let scope = self.scope_with(*head, &[]);
        let source = head.source.seen().unwrap_or(ObjectId::UNBORN);
        let like = scope.see(head.source).and_then(|seen| seen.object).unwrap_or_else(|| self.at(source.slot));
        let cost = scope.prices(&leaf.cost);
        let activated = if leaf.class.contains(Class::ACTIVATION) { Flags::ACTIVATED } else { Flags::empty() };
        let timing = if let Kind::Activation(it) = leaf.kind { super::route::keyword_of(it.speed) } else { None };
        let named = leaf.events().iter().filter(|it| it.action != Action::Play || crate::library::names_this(it));
        Object {
            location: like.location,
            link: Some(source),
            grantor: head
                .grantor
                .and_then(crate::Thing::seen)
                .filter(|&it| self.last_known(it).is_some_and(|it| it.host() == Some(source))),
            flags: Flags::ABILITY | activated,
            // It has no Might or damage, so its base cost is kept there (206.1).
            might: cost.energy,
            damage: cost.power(),
            keywords: leaf.keyword.into_iter().chain(timing).collect(),
            types: 0,
            domains: like.domains,
            effects: named.fold(0, |effects, pattern| effects | effect_bit(pattern.action)),
            ..Object::new(ObjectId::UNBORN, self.definition(like), head.controller, Zone::Chain)
        }
    }

    /// Whether an activated ability is active, and its conditions of use are met (377.2.b).
    pub(crate) fn may_use(&self, instance: &Instance<'l>, scope: &Scope<'_, 'l>) -> bool {
        let Kind::Activation(activation) = instance.leaf.kind else { return false };
        let forbidden = || {
            let ability = self.ability_object(instance.leaf, &scope.head);
            let used = crate::Event::by(Action::Use, ability.controller);
            let event = crate::Event {
                subject: Some(ability.id.into()),
                at: ability.location,
                how: crate::How::FINALIZED,
                ..used
            };
            scope.playing(&InPlay::of(&ability)).forbids(&event, &[])
        };
        scope.is_active(instance)
            && self.has_uses(instance.leaf, || instance.key())
            && activation.condition.as_ref().is_none_or(|it| scope.holds(it) || scope.waives(it, instance))
            && !(self.layers.summary.forbids.has(Action::Use) && forbidden())
    }
}

impl<'l> Proposal<'l> {
    pub(super) fn new(
        object: Object,
        head: Head,
        leaf: Option<&'l Leaf<'l>>,
        origin: Origin<'l>,
        means: Funds,
    ) -> Self {
        Self {
            object,
            head,
            leaf,
            instance: None,
            origin,
            speed: None,
            own: Vec::new(),
            own_classes: Class::empty(),
            routes: SmallVec::new(),
            extras: Vec::new(),
            bindings: Bindings::default(),
            means,
            is_plain: false,
            has_steps: true,
        }
    }

    fn note_plainness(&mut self, game: &Game<'l>) {
        let heeds = |leaf: &Leaf| leaf.cost.heeds_choices || leaf.hints.plans_by_payment;
        self.is_plain = !(game.layers.classes() | self.own_classes).contains(Class::HEEDS_CHOICES)
            && game.reserves.is_empty()
            && !self.leaf.is_some_and(heeds)
            && !self.extras.iter().any(|extra| heeds(extra.leaf))
            && !self.routes.iter().any(|route| route.cost.is_some_and(|cost| cost.heeds_choices));
        let takes_steps = |plan: &CostPlan| !plan.steps.is_empty() || !plan.options.is_empty();
        self.has_steps = self.instance.iter().chain(&self.extras).any(|it| takes_steps(&it.leaf.cost))
            || self.routes.iter().any(|route| route.cost.is_some_and(takes_steps));
    }

    pub fn player(&self) -> PlayerId {
        self.object.controller
    }

    /// Whether it is really played, and not only paid for (821.1.c.2.a).
    pub fn is_played(&self) -> bool {
        !matches!(self.origin, Origin::CostOnly)
    }

    pub fn is_card(&self) -> bool {
        !self.object.has(Flags::ABILITY)
    }

    /// Reads the game as if it were on the chain with nothing chosen.
    pub(super) fn look<R>(&self, game: &Game<'l>, read: impl FnOnce(&Scope<'_, 'l>) -> R) -> R {
        read(&game.scope_with(self.head, &self.bindings.things).playing(&InPlay::of(&self.object)))
    }

    /// It has been put on the chain, and so has a new id.
    pub(super) fn rename(&mut self, id: ObjectId) {
        let old = std::mem::replace(&mut self.object.id, id);
        self.head.follow(old, id.into());
        self.head.item = Some(id);
        let permits = self.routes.iter_mut().filter_map(|route| route.permit.as_mut());
        let all = self.own.iter_mut().chain(&mut self.extras).chain(permits);
        all.filter(|instance| instance.source == old).for_each(|instance| instance.source = id);
    }

    /// Gathers its abilities about being played, and then its additional costs.
    fn gather(&mut self, game: &Game<'l>, printed: &'l [Leaf<'l>]) {
        let from_others =
            game.layers.classes().intersects(Class::GRANTS_IN_PLAY | Class::EXTRA) || !game.awaiting.is_empty();
        let given = || game.modifications.iter().filter(|modification| modification.to == self.object.id);
        if printed.is_empty() && !from_others && given().next().is_none() {
            return;
        }
        let mut own = Vec::new();
        let mut extras = Vec::new();
        let keywords = self.look(game, |scope| {
            let mut keywords = scope.gather(printed, self.object.id, &mut own);
            let mut changes: SmallVec<[Fixed; 2]> = given().map(|modification| modification.change).collect();
            self.changes_from_others(scope, &own, &mut changes);
            for change in changes {
                if let Fixed::Gain { leaf, value, grantor } = change {
                    keywords |=
                        scope.gather_one(Instance { value, grantor, ..Instance::new(leaf, self.object.id) }, &mut own);
                }
            }
            let applies = |(instance, its): &(&Instance<'l>, Scope<'_, 'l>)| match instance.leaf.rule() {
                Some(Rule::AdditionalCost { of, .. }) => {
                    its.has_anywhere(of, (&self.object).into()) && game.has_uses(instance.leaf, || instance.key())
                }
                Some(Rule::ShowOff { .. }) => true,
                _ => !self.object.is_permanent(),
            };
            extras.extend(
                scope.active(Class::EXTRA, &own).filter(applies).map(|(instance, _)| *instance).take(MAX_EXTRAS),
            );
            keywords
        });
        extras.sort_by_key(|extra: &Instance| !extra.leaf.shows_off());
        for (extra, number) in extras.iter_mut().zip(0..) {
            if extra.source != self.object.id
                || extra.leaf.shows_off()
                || extra.leaf.keyword.is_some()
                || extra.grantor.is_some()
            {
                extra.tag = Tag::Cost(number);
            }
        }
        self.own_classes = own.iter().fold(Class::empty(), |classes, instance| classes | instance.class);
        self.object.keywords |= keywords;
        (self.own, self.extras) = (own, extras);
    }

    /// What passives, and effects that wait for the next card, would give it.
    pub(super) fn changes_from_others(
        &self,
        scope: &Scope<'_, 'l>,
        own: &[Instance<'l>],
        changes: &mut SmallVec<[Fixed<'l>; 2]>,
    ) {
        let seen = (&self.object).into();
        for (passive, its) in scope.active(Class::GRANTS_IN_PLAY, own) {
            if let Some(Rule::Modify { subject, each, changes: own }) = passive.leaf.rule()
                && its.has_anywhere(subject, seen)
            {
                scope.game.used(passive.leaf);
                its.with(*each, seen, |its| own.iter().for_each(|change| its.fix_grant(change, changes)));
            }
        }
        for awaiting in scope.game.awaiting.iter().filter(|it| self.is_played() && it.wants(scope.game, &self.object)) {
            let its = Scope { play: scope.play, ..scope.game.scope_with(awaiting.head, &awaiting.bindings.things) };
            its.with(awaiting.each, seen, |its| {
                awaiting.changes.iter().for_each(|change| its.fix_grant(change, changes))
            });
        }
    }
}

impl crate::layers::Awaiting<'_> {
    pub(super) fn wants(&self, game: &Game, played: &Object) -> bool {
        let play = InPlay::of(played);
        self.players.has(played.controller)
            && !self.earlier.contains(&played.id)
            && game
                .scope_with(self.head, &self.bindings.things)
                .playing(&play)
                .passes_all(&self.card.filters, played.into())
    }
}
