//! Creating and destroying a library's player, which is the same in both games.

use std::ffi::{CString, c_void};
use std::path::{Path, PathBuf};
use std::ptr;

use reversi_engine::{OptionKind, OptionSpec, Options, PlayerError};
use reversi_plugin::abi;

use super::LibraryFactory;
use super::call::Call;
use super::folder::InFolder;
use crate::declaration::value_for_plugin;

/// A player that lives in a library. The raw pointer keeps it on the thread that made it, as the header promises.
pub(super) struct Instance {
    pub(super) agent: abi::Agent,
    pub(super) state: *mut c_void,
    /// The plugin's working folder, if that is not the process's.
    folder: Option<PathBuf>,
    has_data: bool,
}

impl Instance {
    /// Moves to the plugin's folder for a call in a game. That takes many times as long as a quick move, so a plugin
    /// with no file to read is spared it.
    #[inline]
    pub(super) fn enter_folder(&self) -> Option<InFolder> {
        self.folder.as_deref().filter(|_| self.has_data).and_then(InFolder::enter)
    }
}

impl LibraryFactory {
    pub(super) fn instance(&self, options: &Options) -> Result<Instance, PlayerError> {
        let (agent, info, mut state) = (self.agent, &self.declared.info, ptr::null_mut());
        let folder = self.source.as_ref().and_then(|source| source.folder()).map(Path::to_owned);
        if let Some(create) = agent.create {
            let texts: Vec<_> = info
                .options()
                .iter()
                .map(|spec| value_for_plugin(options, spec.name()).map(|text| abi::c_string(&text)))
                .collect();
            let values: Vec<_> = info
                .options()
                .iter()
                .zip(&texts)
                .map(|(spec, text)| value(spec, options, text.as_ref()))
                .collect();
            let call = Call::default();
            let host = call.host();
            let setup = abi::Setup {
                struct_size: size_of::<abi::Setup>() as u32,
                value_count: values.len() as u32,
                values: values.as_ptr(),
                agent: self.address,
                host: &host,
            };
            let _in_folder = folder.as_deref().and_then(InFolder::enter);
            // SAFETY: all that the setup points to outlives the call.
            let status = unsafe { create(&setup, &mut state) };
            if status != abi::OK {
                return Err(call.failure("create", status));
            }
        }
        Ok(Instance { agent, state, folder, has_data: self.has_data })
    }
}

fn value(spec: &OptionSpec, options: &Options, text: Option<&CString>) -> abi::Value {
    let word = options.text(spec.name()).unwrap_or_default();
    let number = match spec.kind() {
        OptionKind::Integer(_) | OptionKind::Number(_) => word.parse().ok(),
        OptionKind::Boolean => Some(f64::from(word == "true")),
        OptionKind::Choice(choices) => {
            choices.iter().position(|choice| choice == word).map(|place| place as f64)
        }
        OptionKind::Duration => options.duration(spec.name()).map(|time| time.as_secs_f64()),
        _ => None,
    };
    let number = number.unwrap_or_default();
    // A double does not hold every 64-bit integer.
    let exact = word.parse().ok().filter(|_| matches!(spec.kind(), OptionKind::Integer(_)));
    abi::Value {
        text: text.map_or(ptr::null(), |text| text.as_ptr()),
        number,
        integer: exact.unwrap_or(number as i64),
        given: options.is_given(spec.name()).into(),
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        if let Some(destroy) = self.agent.destroy {
            let _in_folder = self.folder.as_deref().and_then(InFolder::enter);
            // SAFETY: the state came from this agent's `create`, and is not used again.
            unsafe { destroy(self.state) };
        }
    }
}
