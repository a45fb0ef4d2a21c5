//! Tests that run the programs as users do.

mod analyze;
mod commands;
mod config;
mod game_files;
mod lab;
mod mastermind;
mod play;
mod report;
mod report_numbers;
mod run;
mod serve;
mod tournament;
