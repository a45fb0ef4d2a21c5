//! The SDK as text, from which `reversi plugin new` writes a copy that builds anywhere.

/// The C header.
pub const C_HEADER: &str = include_str!("../include/reversi_plugin.h");

/// The C++ layer over it.
pub const CPP_HEADER: &str = include_str!("../include/reversi_plugin.hpp");

/// Every file under this crate's `src`, by its path there.
pub const SOURCES: &[(&str, &str)] = reversi_engine::embed_sources!(
    "abi/convert.rs",
    "abi/growth.rs",
    "abi/mod.rs",
    "abi/option.rs",
    "calls.rs",
    "description.rs",
    "files.rs",
    "host.rs",
    "lib.rs"
);
