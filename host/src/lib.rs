//! Runs Reversi agents from dynamic libraries and external programs.
