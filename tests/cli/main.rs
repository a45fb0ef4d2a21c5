//! Tests that run the programs as users do.

mod commands;
mod config;
mod game_files;
mod lab;
mod mastermind;
mod report;
mod report_numbers;
mod run;
mod tournament;
