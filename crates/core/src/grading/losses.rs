use reversi_engine::Position;

use super::Grade;

/// A third of the moves that the board has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// The first third.
    Opening,
    /// The second.
    Middle,
    /// The last.
    Endgame,
}

impl Phase {
    /// The phases in order.
    pub const ALL: [Phase; 3] = [Phase::Opening, Phase::Middle, Phase::Endgame];

    pub(super) fn of(position: &Position) -> Phase {
        let room = position.size().cells() - 4;
        Phase::ALL[(3 * room.saturating_sub(position.empties()) / room).min(2)]
    }
}

/// The discs that one agent lost, by phase. Forced moves are no choices, and do not count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    moves: [u64; 3],
    discs: [f64; 3],
}

impl Losses {
    /// Counts one more move.
    pub fn add(&mut self, grade: &Grade) {
        self.moves[grade.phase as usize] += u64::from(!grade.forced);
        self.discs[grade.phase as usize] += grade.loss();
    }

    /// The number of choices in these phases.
    pub fn moves(&self, phases: &[Phase]) -> u64 {
        phases.iter().map(|&phase| self.moves[phase as usize]).sum()
    }

    /// The mean loss of a choice in these phases, if there was any.
    pub fn mean(&self, phases: &[Phase]) -> Option<f64> {
        let discs: f64 = phases.iter().map(|&phase| self.discs[phase as usize]).sum();
        Some(self.moves(phases)).filter(|&moves| moves > 0).map(|moves| discs / moves as f64)
    }
}
