//! The scoring and partition core that all solvers share.
//!
//! Codes are stored bit-sliced: a [`CodePlanes`] holds blocks of 512 codes, and a block holds one bit of each
//! code for every question such as "is the third place a 5?" or "are there at least two 5s?". Scoring one
//! code against a block then takes a few dozen logic instructions on whole vectors.

mod cpu;
mod filter;
mod kernels;
mod lanes;
mod matrix;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use filter::fitting;
pub(crate) use kernels::Partitioner;
pub(crate) use lanes::Lanes;
pub(crate) use matrix::{Matrix, Parts, Sizes};
pub(crate) use table::{CodePlanes, Layout};
