//! Mastermind solvers as plugins. `mastermind plugin new NAME` sets one up.
//!
//! ```
//! use reversi_plugin::PlayerError;
//! use reversi_plugin::mastermind::{Code, Solver, Turn};
//!
//! struct Median;
//!
//! impl Solver for Median {
//!     fn guess(&mut self, turn: &mut Turn<'_>) -> Result<Code, PlayerError> {
//!         Ok(turn.candidates()[turn.candidates().len() / 2])
//!     }
//! }
//!
//! reversi_plugin::export_solvers!("median" => Median);
//! ```

mod solver;
mod turn;

#[doc(hidden)]
pub use solver::describe;
pub use solver::{Solver, SolverFactory};
pub use turn::{Clue, Code, Hint, Turn};

/// Makes Mastermind solvers loadable from this library. Use it once, in place of [`export!`](crate::export).
///
/// `export_solvers!("name" => solver, ...)` exports solvers that have no options, and
/// `export_solvers!(factory, ...)` any [`SolverFactory`]. The first is the library's default.
///
/// A panic in a solver is caught here, and loses one game.
#[macro_export]
macro_rules! export_solvers {
    ($($name:literal => $solver:expr),+ $(,)?) => {
        $crate::export_solvers!(
            $($crate::mastermind::SolverFactory::new($crate::AgentInfo::new($name, ""), |_| Ok($solver))),+
        );
    };
    ($($factory:expr),+ $(,)?) => {
        /// Describes this library's solvers to the program that loads it.
        #[unsafe(no_mangle)]
        pub extern "C" fn reversi_plugin_v1() -> *const $crate::abi::Plugin {
            $crate::mastermind::describe(|| ::std::vec![$($factory),+])
        }
    };
}
