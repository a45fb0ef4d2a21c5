//! The `reversi` and `mastermind` programs.
