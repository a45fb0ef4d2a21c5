//! The learned numbers of one board size.

use reversi_engine::Size;

use super::layout::Layout;
use super::network::{Network, unit};

/// A table starts below this, and a code is below 2^16.
pub(super) const START_LIMIT: usize = 1 << 18;
/// So a view of this many weights can be indexed without a bounds check.
pub(super) const SPAN: usize = START_LIMIT + (1 << 16);

/// Pattern tables for each phase, perhaps a network, and how far their verdicts move as a search deepens.
#[derive(Clone)]
pub(crate) struct Model {
    pub(crate) layout: Layout,
    /// The phases one after another, then padding for the last one's [`SPAN`].
    weights: Vec<i16>,
    pub(crate) network: Option<Network>,
    /// By phase, the scale of [`error_shape`].
    pub(crate) spreads: Vec<u16>,
    phase_by_empties: [u8; 257],
}

impl Model {
    /// A model that has learned nothing.
    pub(crate) fn blank(size: Size) -> Model {
        let layout = Layout::new(size);
        Model {
            weights: vec![0; layout.len() * (layout.phases() - 1) + SPAN],
            network: None,
            spreads: vec![0; layout.phases()],
            phase_by_empties: std::array::from_fn(|empties| layout.phase(empties) as u8),
            layout,
        }
    }

    /// The same knowledge on another board, if both are larger than 8x8 and so have the same patterns.
    pub(crate) fn resized(&self, size: Size) -> Option<Model> {
        if size.min(self.layout.size()) <= Size::STANDARD {
            return None;
        }
        let growth = unit(size) as f32 / unit(self.layout.size()) as f32;
        Some(Model {
            weights: self.weights.iter().map(|&weight| (f32::from(weight) * growth).round() as i16).collect(),
            network: self.network.clone(),
            spreads: self.spreads.iter().map(|&spread| (f32::from(spread) * growth) as u16).collect(),
            ..Model::blank(size)
        })
    }

    pub(crate) fn phase(&self, phase: usize) -> &[i16] {
        &self.weights[phase * self.layout.len()..][..self.layout.len()]
    }

    pub(crate) fn phases_as_floats(&self) -> Vec<Vec<f32>> {
        let floats = |phase| self.phase(phase).iter().map(|&weight| f32::from(weight)).collect();
        (0..self.layout.phases()).map(floats).collect()
    }

    pub(crate) fn phase_mut(&mut self, phase: usize) -> &mut [i16] {
        &mut self.weights[phase * self.layout.len()..][..self.layout.len()]
    }

    pub(crate) fn phases_mut(&mut self) -> impl Iterator<Item = &mut [i16]> {
        self.weights.chunks_mut(self.layout.len()).take(self.layout.phases())
    }

    #[inline(always)]
    pub(super) fn tables(&self, empties: u32) -> &[i16; SPAN] {
        let start = usize::from(self.phase_by_empties[empties as usize]) * self.layout.len();
        self.weights[start..].first_chunk().expect("the weights are padded")
    }

    /// The standard deviation of the difference between a `deep` search and a `shallow` one.
    #[inline(always)]
    pub(crate) fn error(&self, empties: u32, deep: u32, shallow: u32) -> f32 {
        let spread = self.spreads[usize::from(self.phase_by_empties[empties as usize])];
        f32::from(spread) * error_shape(deep, shallow)
    }
}

/// Each further move of search changes a value less than the one before.
#[inline(always)]
pub(crate) fn error_shape(deep: u32, shallow: u32) -> f32 {
    (2.0 * (deep - shallow) as f32 / (deep + shallow + 4) as f32).sqrt()
}
