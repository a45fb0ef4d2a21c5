/// A set of game numbers, at one bit each.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameSet {
    words: Vec<u64>,
    len: u64,
}

impl GameSet {
    /// Returns whether the number is new.
    pub(crate) fn insert(&mut self, game: u64) -> bool {
        let (is_new, word) = (!self.contains(game), (game / 64) as usize);
        self.words.resize(self.words.len().max(word + 1), 0);
        self.words[word] |= 1 << (game % 64);
        self.len += u64::from(is_new);
        is_new
    }

    pub(crate) fn contains(&self, game: u64) -> bool {
        self.words.get((game / 64) as usize).is_some_and(|word| word >> (game % 64) & 1 == 1)
    }

    pub(crate) fn len(&self) -> u64 {
        self.len
    }
}
