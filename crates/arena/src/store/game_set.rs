/// A set of game numbers, at one bit each.
#[derive(Debug, Default)]
pub(crate) struct GameSet(Vec<u64>);

impl GameSet {
    /// Returns whether the number is new.
    pub(crate) fn insert(&mut self, game: u64) -> bool {
        let (is_new, word) = (!self.contains(game), (game / 64) as usize);
        self.0.resize(self.0.len().max(word + 1), 0);
        self.0[word] |= 1 << (game % 64);
        is_new
    }

    pub(crate) fn contains(&self, game: u64) -> bool {
        self.0.get((game / 64) as usize).is_some_and(|word| word >> (game % 64) & 1 == 1)
    }

    pub(crate) fn len(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}
