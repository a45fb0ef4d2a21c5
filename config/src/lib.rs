//! Reads the config.toml of Reversi Lab.
