//! Mastermind rules and solvers.
