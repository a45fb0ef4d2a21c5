//! The SDK as text, from which `reversi plugin new` writes a copy that builds anywhere.

/// The C header.
pub const C_HEADER: &str = include_str!("../include/reversi_plugin.h");

/// The C++ layer over it.
pub const CPP_HEADER: &str = include_str!("../include/reversi_plugin.hpp");

/// The C header for Mastermind.
pub const MASTERMIND_C_HEADER: &str = include_str!("../include/mastermind_plugin.h");

/// The C++ layer over that.
pub const MASTERMIND_CPP_HEADER: &str = include_str!("../include/mastermind_plugin.hpp");

/// Every file under this crate's `src`, by its path there.
pub const SOURCES: &[(&str, &str)] = reversi_engine::embed_sources!(
    "abi/convert.rs",
    "abi/growth.rs",
    "abi/mastermind.rs",
    "abi/mod.rs",
    "abi/option.rs",
    "calls.rs",
    "description.rs",
    "files.rs",
    "host.rs",
    "lib.rs",
    "mastermind/mod.rs",
    "mastermind/solver.rs",
    "mastermind/turn.rs"
);
