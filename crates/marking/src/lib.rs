//! Marking coursework: what students hand in, whether it is right, and a league of their agents.

mod class;
mod submission;
mod verify;

pub use class::{AgentStatus, Class, ClassMarks, Mark, MarkingStep};
pub use verify::{FaultyGame, ResultsStatus, Verdict, Verifier};
