//! Exports Reversi agents from a dynamic library through a C ABI.
