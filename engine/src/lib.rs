//! Reversi rules on bitboards from 4x4 to 16x16, the Player trait and the referee.
