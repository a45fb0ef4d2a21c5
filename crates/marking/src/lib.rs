//! Marking coursework: what students hand in, whether it is right, and a league of their agents.

mod check;
mod class;
mod submission;
mod verify;

pub use check::{BrokenRule, Case, Checker, Findings, NumberGameReport, ProgramReport, ProgramStatus, Rule};
pub use class::{AgentStatus, Class, ClassMarks, HandedIn, Mark, MarkingStep};
pub use verify::{FaultyGame, ResultsStatus, Verdict, Verifier};
