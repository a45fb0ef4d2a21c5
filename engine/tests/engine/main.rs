//! The engine's public behaviour.

mod kernels;
mod naive;
mod notation;
mod perft;
mod referee;
mod reports;
mod rules;
mod seat;
