//! Reads `expect` lines.

use rift_ir::{Period, Relation, Resources};

use super::cursor::Cursor;
use super::phrase::STATES;
use super::statement::{Check, Claim, Count, Description, Standing, Trait};

const IS: [(&str, bool); 2] = [("is|are not", false), ("is|are", true)];
const HAS: [(&str, bool); 3] = [("does|do not have", false), ("has|have not", false), ("has|have", true)];
const CAN: [(&str, bool); 3] = [("cannot", false), ("can not", false), ("can", true)];

impl Cursor<'_> {
    pub(super) fn check(&mut self) -> Option<Check> {
        let found = self.first_to_end(&[
            &Self::about_game,
            &|c| {
                let player = c.player()?;
                c.standing().map(|(wanted, standing)| (wanted, Claim::Player(player, standing)))
            },
            &|c| {
                let (player, wanted) = (c.player()?, c.one_of(&[("is|are not", false), ("is|are", true)])?);
                Some((wanted, Claim::Player(player, Standing::Holds(c.status()?))))
            },
            &|c| {
                let name = c.name()?;
                c.object_trait().map(|(wanted, found)| (wanted, Claim::Object(name, found)))
            },
        ]);
        found.map(|(wanted, claim)| Check { claim, wanted })
    }

    fn about_game(&mut self) -> Option<(bool, Claim)> {
        let is = |c: &mut Self| c.one_of(&IS);
        let empty = Claim::ChainSize(Count { relation: Relation::Exactly, number: 0 });
        self.first(&[
            &|c| Some((c.after("the chain", |c| c.before(is, "empty"))?, empty.clone())),
            &|c| {
                let wanted = c.after("the chain", |c| c.one_of(&HAS))?;
                Some((wanted, Claim::ChainSize(c.before(Self::count, "item|items")?)))
            },
            &|c| Some((c.after("it", is)?, Claim::Turn(c.whose()?, c.period()?))),
            &|c| Some((c.after("the game", |c| c.before(is, "over"))?, Claim::Over)),
            &|c| Some((c.after("the victory score", is)?, Claim::VictoryScore(c.count()?))),
            &|c| Some((c.after("there", is)?, Claim::Battlefields(c.before(Self::count, "battlefields")?))),
            &|c| {
                let wanted = c.after("there", is)? == c.one_of(&[("a", true), ("no", false)])?;
                let period = c.one_of(&[("showdown", Period::Showdown), ("combat", Period::Combat)])?;
                Some((wanted, Claim::Showdown { period, at: c.after("at", Self::name) }))
            },
        ])
    }

    fn standing(&mut self) -> Option<(bool, Standing)> {
        let controls = [("does|do not control", false), ("control|controls", true)];
        let paid = [("did not pay", false), ("have|has not paid", false), ("have|has paid", true), ("paid", true)];
        self.first(&[
            &|c| {
                let wanted = c.one_of(&paid)?;
                let resources = c.resources().or_else(|| c.words("nothing").map(|()| Resources::default()))?;
                Some((wanted, Standing::Paid(resources)))
            },
            &|c| Some((c.one_of(&HAS)?, c.possession()?)),
            &|c| Some((c.one_of(&controls)?, Standing::Controls(c.name()?))),
            &|c| Some((c.one_of(&CAN)?, Standing::Sees(c.after("see", Self::name)?))),
            &|c| Some((c.one_of(&CAN)?, Standing::Options(c.after("choose", Self::items)?))),
            &|c| Some((c.one_of(&CAN)?, Standing::Can(c.player_move()?))),
        ])
    }

    fn possession(&mut self) -> Option<Standing> {
        let plain = [
            ("priority", Standing::Priority),
            ("focus", Standing::Focus),
            ("won", Standing::Won),
            ("lost", Standing::Lost),
            ("an empty pool", Standing::Pool(Resources::default())),
        ];
        self.first(&[
            &|c| c.one_of(&plain),
            &|c| c.before(Self::resources, "in pool").map(Standing::Pool),
            &|c| c.before(Self::count, "point|points").map(Standing::Points),
            &|c| c.before(Self::count, "xp").map(Standing::Xp),
            &|c| c.counters().map(Standing::Holds),
            &|c| Some(Standing::Has { count: c.count()?, what: c.description()?, place: c.place() }),
            &|c| {
                let count = Count { relation: Relation::AtLeast, number: 1 };
                Some(Standing::Has { count, what: Description::named(c.quoted()?), place: c.place() })
            },
        ])
    }

    fn object_trait(&mut self) -> Option<(bool, Trait)> {
        self.first(&[&|c| Some((c.one_of(&HAS)?, c.attribute()?)), &|c| Some((c.one_of(&IS)?, c.predicate()?)), &|c| {
            Some((c.one_of(&[("does not cost", false), ("costs", true)])?, Trait::Costs(c.resources()?)))
        }])
    }

    /// What follows `has`.
    fn attribute(&mut self) -> Option<Trait> {
        let plain = Description::default;
        self.first(&[
            &|c| c.before(Self::count, "damage").map(Trait::Damage),
            &|c| c.count().filter(|_| c.might().is_some()).map(Trait::Might),
            &|c| c.before(Self::count, "buff|buffs").map(Trait::Buffs),
            &|c| c.before(Self::count, "attachment|attachments").map(Trait::Attachments),
            &|c| c.counters().map(Trait::Holds),
            &|c| c.after("tag", Self::tag).map(|tag| Trait::Matches(Description { tags: vec![tag], ..plain() })),
            &|c| {
                let domains = vec![c.after("domain", Self::domain)?];
                Some(Trait::Matches(Description { domains, ..plain() }))
            },
            &|c| {
                let keyword = c.keyword()?;
                let valued = keyword.rsplit_once(' ').and_then(|(name, value)| Some((name, value.parse().ok()?)));
                Some(match valued {
                    Some((name, value)) => Trait::Keyword(name.to_owned(), Some(value)),
                    None => Trait::Keyword(keyword, None),
                })
            },
        ])
    }

    /// What follows `is`.
    fn predicate(&mut self) -> Option<Trait> {
        self.first(&[
            &|c| c.place().map(Trait::Lies),
            &|c| c.after("controlled by", Self::player).map(Trait::ControlledBy),
            &|c| c.after("owned by", Self::player).map(Trait::OwnedBy),
            &|c| c.after("a|an", Self::description).map(Trait::Matches),
            &|c| c.one_of(&STATES).map(|state| Trait::Matches(Description::in_state(state))),
            &|c| {
                c.eat("named");
                c.quoted().map(|name| Trait::Matches(Description::named(name)))
            },
            &|c| c.status().map(Trait::Holds),
        ])
    }
}
