//! The charts of a report. Each takes plain numbers and gives a [`Figure`](crate::Figure).
//!
//! Nothing is told by hue alone: series differ in shape, and fills differ in lightness.

mod axis;
mod badges;
mod estimates;
mod grids;
mod profiles;
mod sheet;
mod traces;

pub(crate) use axis::Axis;
pub(crate) use estimates::{Interval, Series, against_time, by_category, ranking};
pub(crate) use grids::{cross_table, squares};
pub(crate) use profiles::{Panel, lead, margins};
pub(crate) use sheet::Words;
pub use traces::Trace;
