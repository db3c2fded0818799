//! Playing cards and abilities (349, 399): what can be played, the choices, the costs, and the chain.

mod answers;
mod by_hand;
mod chain;
mod cost_order;
mod default_payment;
mod discount;
mod draft;
mod finalize;
mod hide;
mod matter;
mod payment;
mod picks;
mod priority;
mod producer;
mod proposal;
mod requirement;
mod resources;
mod route;
mod runes;
mod search;
mod show_off;
mod timing;
mod total;

pub use by_hand::Deciding;
pub(crate) use by_hand::{Asked, begins_by_paying};
pub(crate) use chain::Item;
pub(crate) use cost_order::{CostOrder, CostStep};
pub use default_payment::DefaultPayment;
pub(crate) use draft::Draft;
pub(crate) use hide::Hiding;
pub use matter::Matter;
pub(crate) use payment::{Paying, Payment, Pool, Reserve, Runes};
pub(crate) use resources::{Funds, ResourceCost, power_of};
pub(crate) use route::{Order, speed_of};
pub(crate) use runes::RuneCount;
pub(crate) use show_off::Showing;
