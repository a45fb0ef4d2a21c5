//! A tournament-strength Reversi agent and an exact endgame solver.
