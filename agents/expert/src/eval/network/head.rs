//! The network's last two layers. Sums wrap, so that even a file of wild weights cannot make them panic.

use reversi_engine::Size;

use super::WIDTH;

/// The units of the hidden layer. The first has no ReLU, so the corners also have a linear path to the output.
pub(crate) const HIDDEN: usize = 16;
/// Eight stages of the game, each with an even and an odd number of empty squares.
pub(crate) const HEADS: usize = 16;

/// The weights of the hidden layer and of the output, each by hidden unit. In them, 2048 stands for 1.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Head {
    pub(crate) of_sums: [[i16; WIDTH]; HIDDEN],
    pub(crate) of_estimate: [i16; HIDDEN],
    pub(crate) biases: [i16; HIDDEN],
    pub(crate) outputs: [i16; HIDDEN],
}

impl Head {
    pub(crate) const WEIGHTS: usize = HIDDEN * (WIDTH + 3);
    pub(super) const BLANK: Head = Head {
        of_sums: [[0; WIDTH]; HIDDEN],
        of_estimate: [0; HIDDEN],
        biases: [0; HIDDEN],
        outputs: [0; HIDDEN],
    };

    /// Which head serves a position.
    #[inline(always)]
    pub(crate) fn index(empties: u32, size: Size) -> usize {
        (empties * 8 / size.cells() as u32 * 2 + empties % 2) as usize % HEADS
    }

    /// Its weights, in the order of the fields.
    pub(crate) fn weights_mut(&mut self) -> impl Iterator<Item = &mut i16> {
        let of_sums = self.of_sums.iter_mut().flatten();
        of_sums.chain(&mut self.of_estimate).chain(&mut self.biases).chain(&mut self.outputs)
    }

    /// The outputs of the hidden layer, in which 256 stands for 1.
    ///
    /// In the `sums` 32 does, and in the `estimate` 512, which is 16 discs.
    #[inline(always)]
    pub(super) fn hidden(&self, sums: &[i16; WIDTH], estimate: i16) -> [i32; HIDDEN] {
        let mut hidden = [0_i32; HIDDEN];
        for (output, weights) in hidden.iter_mut().zip(&self.of_sums) {
            let products = sums.iter().zip(weights).map(|(&sum, &weight)| i32::from(sum) * i32::from(weight));
            *output = products.fold(0, i32::wrapping_add);
        }
        for (unit, output) in hidden.iter_mut().enumerate() {
            let of_estimate = (i32::from(self.of_estimate[unit]) * i32::from(estimate)) >> 4;
            let sum = output.wrapping_add(of_estimate + 32 * i32::from(self.biases[unit])) >> 8;
            *output = sum.max(if unit == 0 { i32::MIN } else { 0 });
        }
        hidden
    }

    /// The correction, as a score in which `unit` stands for 1.
    #[inline(always)]
    pub(super) fn output(&self, hidden: &[i32; HIDDEN], unit: i32) -> i32 {
        let products =
            hidden.iter().zip(self.outputs).map(|(input, weight)| input.wrapping_mul(weight.into()));
        i32::from(((products.fold(0, i32::wrapping_add) >> 8) * unit / 2048) as i16)
    }
}
