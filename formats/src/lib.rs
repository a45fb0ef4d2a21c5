//! Reads and writes Reversi game files.
