//! The textbook Reversi agents: random, greedy-flip, corner-weighted and minimax.
