//! Tables, charts and board figures from Reversi games.
