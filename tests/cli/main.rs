//! Tests that run the programs as users do.

mod commands;
mod config;
mod lab;
mod mastermind;
mod run;
mod tournament;
