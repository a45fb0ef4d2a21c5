//! Reversi tournaments: scheduling, storage and statistics.
