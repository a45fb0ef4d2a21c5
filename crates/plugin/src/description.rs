//! Turns factories into the tables that `reversi_plugin_v1` returns. The tables are never freed.

use std::ffi::c_char;
use std::{panic, ptr};

use reversi_engine::{AgentInfo, OptionSpec, PlayerFactory};

use crate::{abi, calls};

/// The body of `reversi_plugin_v1`. It returns null if `factories` panics.
pub fn describe(factories: fn() -> Vec<Box<dyn PlayerFactory>>) -> *const abi::Plugin {
    plugin(factories, |factory| {
        let info = factory.info().clone();
        assert!(!info.sizes().is_empty(), "the agent {} plays no size", info.name());
        abi::Agent {
            choose: Some(calls::choose),
            create: Some(calls::create),
            new_game: Some(calls::new_game),
            destroy: Some(calls::destroy::<calls::Seat>),
            ..agent(&info, factory)
        }
    })
}

/// The table of a library of either game, or null after a panic.
pub(crate) fn plugin<F>(factories: fn() -> Vec<F>, agent: fn(F) -> abi::Agent) -> *const abi::Plugin {
    let plugin = panic::catch_unwind(|| {
        let (agents, agent_count) = keep_all(factories().into_iter().map(agent));
        keep(abi::Plugin {
            struct_size: size_of::<abi::Plugin>() as u32,
            abi_version: abi::VERSION,
            agents,
            agent_count,
        })
    });
    plugin.unwrap_or(ptr::null())
}

/// An agent that has no functions yet, and whose `data` is `factory`.
pub(crate) fn agent<F>(info: &AgentInfo, factory: F) -> abi::Agent {
    let (options, option_count) = keep_all(info.options().iter().map(option));
    abi::Agent {
        struct_size: size_of::<abi::Agent>() as u32,
        sizes: abi::size_bits(info.sizes()),
        name: keep_text(info.name()),
        summary: keep_text(info.summary()),
        options,
        option_count,
        data: keep(factory).cast(),
        choose: None,
        create: None,
        new_game: None,
        destroy: None,
        guess: None,
    }
}

fn option(spec: &OptionSpec) -> abi::AgentOption {
    let (kind, allowed) = abi::declaration(spec.kind());
    abi::AgentOption {
        struct_size: size_of::<abi::AgentOption>() as u32,
        kind,
        name: keep_text(spec.name()),
        help: keep_text(spec.help()),
        default_text: spec.default().map_or(ptr::null(), keep_text),
        allowed: keep_text(&allowed),
    }
}

fn keep<T>(value: T) -> *const T {
    Box::into_raw(Box::new(value))
}

fn keep_all<T>(values: impl Iterator<Item = T>) -> (*const *const T, u32) {
    let pointers = values.map(keep).collect::<Vec<_>>().leak();
    (pointers.as_ptr(), pointers.len() as u32)
}

fn keep_text(text: &str) -> *const c_char {
    abi::c_string(text).into_raw()
}
