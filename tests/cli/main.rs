//! Tests that run the programs as users do.

mod commands;
mod config;
mod lab;
mod run;
mod tournament;
