//! Exports Reversi agents from a dynamic library through a C ABI.
//!
//! Implement [`Player`] as a built-in agent does, add one [`export!`] line, and build the crate as a `cdylib`.
//! `reversi plugin new NAME` sets all of that up.
//!
//! ```
//! #![forbid(unsafe_code)]
//! use reversi_plugin::{Player, PlayerError, Square, Turn};
//!
//! struct Greedy;
//!
//! impl Player for Greedy {
//!     fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
//!         let position = turn.position();
//!         Ok(turn.best_by_key(|square| position.flips(square).len()))
//!     }
//! }
//!
//! reversi_plugin::export!("greedy" => Greedy);
//! ```
//!
//! Everything in `reversi-engine` is exported here too, so a plugin needs only this crate. [`mastermind`] has the
//! same for Mastermind solvers.

#[doc(hidden)]
pub mod abi;
mod calls;
mod description;
#[doc(hidden)]
pub mod files;
mod host;
pub mod mastermind;

#[doc(hidden)]
pub use description::describe;
pub use reversi_engine::*;

/// Makes agents loadable from this library. Use it once.
///
/// `export!("name" => player, ...)` exports agents that play every size and have no options; the expression is
/// evaluated anew for each player. `export!(factory, ...)` exports any [`PlayerFactory`], such as a [`Factory`].
/// The first agent is the library's default.
///
/// A panic in an agent is caught here, and forfeits one game.
#[macro_export]
macro_rules! export {
    ($($name:literal => $player:expr),+ $(,)?) => {
        $crate::export!($($crate::Factory::new($crate::AgentInfo::new($name, ""), |_| Ok($player))),+);
    };
    ($($factory:expr),+ $(,)?) => {
        /// Describes this library's agents to the program that loads it.
        #[unsafe(no_mangle)]
        pub extern "C" fn reversi_plugin_v1() -> *const $crate::abi::Plugin {
            $crate::describe(|| ::std::vec![$(::std::boxed::Box::new($factory)),+])
        }
    };
}
