//! Tests that run the programs as users do.

mod analyze;
mod book;
mod check;
mod class;
mod commands;
mod config;
mod dataset;
mod folders;
mod game_files;
mod lab;
mod manual;
mod mastermind;
mod numbered;
mod outputs;
mod play;
#[cfg(target_os = "linux")]
mod plugins;
mod rate;
mod report;
mod report_numbers;
mod results_page;
mod run;
#[cfg(target_os = "linux")]
mod sandbox;
mod saved_files;
mod serve;
mod solve;
mod suite;
mod sweeps;
mod thoughts;
mod tournament;
mod train;
mod tune;
mod verify;
mod workers;
