//! Playing cards and abilities (349, 399): what can be played, the choices, the costs, and the chain.

mod answers;
mod chain;
mod draft;
mod finalize;
mod hide;
mod payment;
mod picks;
mod priority;
mod producer;
mod proposal;
mod resources;
mod route;
mod search;
mod timing;
mod total;

pub(crate) use chain::Item;
pub(crate) use draft::Draft;
pub(crate) use hide::Hiding;
pub(crate) use payment::{Payment, Pool, Reserve};
pub(crate) use resources::{Funds, ResourceCost};
pub(crate) use route::{Order, speed_of};
