//! Instructions (135.2.b), from one game action up to the sentences of a whole effect.

mod action;
mod amendment;
mod attachment;
mod block;
mod causative;
mod choice;
mod damage;
mod distribution;
mod instead;
mod movement;
mod next_card;
mod object;
mod own_action;
mod performer;
mod play;
mod record;
mod repetition;
mod script;
mod steps;

pub use action::either;
pub use attachment::share_minimum;
pub use attachment::{last_instruction, narrow_or_wide, same_subject};
pub use distribution::narrow_plural;
pub use next_card::front_moments;
pub use own_action::removes_its_object;
pub use record::changes_of;
pub use record::objects_of;
pub use script::{Script, follows, lone_clause, opens_otherwise};
