//! Codes and hints as people write them.

use crate::{Code, CodeError, Hint, Rules};

/// A colour of the classic game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Color {
    /// The capital letter that stands for it.
    pub letter: char,
    /// Its name.
    pub name: &'static str,
}

const COLORS: [Color; 10] = {
    const fn color(letter: char, name: &'static str) -> Color {
        Color { letter, name }
    }
    [
        color('R', "red"),
        color('G', "green"),
        color('B', "blue"),
        color('Y', "yellow"),
        color('O', "orange"),
        color('P', "purple"),
        color('C', "cyan"),
        color('W', "white"),
        color('K', "black"),
        color('M', "magenta"),
    ]
};

impl Rules {
    /// The colours 1, 2, 3 ... of a classic game. A game of digits has none.
    pub fn colors(self) -> &'static [Color] {
        if self.allows_repeats() { &COLORS[..self.symbols().len()] } else { &[] }
    }

    /// As [`parse`](Rules::parse), but it skips spaces and commas, and takes the letters of [`colors`](Rules::colors).
    ///
    /// ```
    /// let rules = reversi_mastermind::Rules::classic(4, 6)?;
    /// assert_eq!(rules.read("R g B y")?, rules.parse("1234")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not a valid code of this game.
    pub fn read(self, text: &str) -> Result<Code, CodeError> {
        let digit = |found: char| {
            if !found.is_alphabetic() || self.colors().is_empty() {
                return Ok(found);
            }
            let mut numbered = self.colors().iter().zip("1234567890".chars());
            let color = numbered.find(|(color, _)| color.letter.eq_ignore_ascii_case(&found));
            let letters = || self.colors().iter().map(|color| color.letter).collect();
            color.map(|(_, digit)| digit).ok_or_else(|| CodeError::NoSuchLetter { found, letters: letters() })
        };
        let symbols = text.chars().filter(|&c| !c.is_whitespace() && c != ',');
        self.parse(&symbols.map(digit).collect::<Result<String, _>>()?)
    }
}

/// Words, longest first, with the sign that they stand for: `+` for exact and `-` for misplaced.
const WORDS: [(&str, &str); 12] = [
    ("misplaced", "-"),
    ("blacks", "+"),
    ("whites", "-"),
    ("bulls", "+"),
    ("black", "+"),
    ("exact", "+"),
    ("white", "-"),
    ("bull", "+"),
    ("cows", "-"),
    ("cow", "-"),
    ("and", ""),
    ("no", "0"),
];

impl Hint {
    /// Reads a hint in any of the usual notations. A `B` is misplaced beside an `A`, and a bull or a black peg
    /// beside a `C` or a `W`, so by itself it is refused.
    ///
    /// ```
    /// use reversi_mastermind::Hint;
    ///
    /// for text in ["1 2", "12", "1A2B", "+1 -2", "1-2", "1 bull 2 cows", "2 white, 1 black", "1B2C"] {
    ///     assert_eq!(Hint::read(text), Some(Hint::new(1, 2)), "{text}");
    /// }
    /// assert_eq!(Hint::read("2B"), None);
    /// ```
    pub fn read(text: &str) -> Option<Hint> {
        let text = text.to_lowercase().replace(['−', '–'], "-");
        let text = WORDS.iter().fold(text, |text, (word, sign)| text.replace(word, sign));
        let counts: Vec<u8> = text.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
        let marks = text.chars().filter(|&c| !c.is_whitespace() && !",;:()".contains(c));
        let shape: String = marks.map(|c| if c.is_ascii_digit() { '#' } else { c }).collect();
        match (&*shape, &*counts) {
            ("##" | "#-#" | "#/#" | "+#-#" | "#+#-" | "#a#b" | "#b#c" | "#b#w", &[exact, misplaced])
            | ("-#+#" | "#-#+" | "#b#a" | "#c#b" | "#w#b", &[misplaced, exact]) => {
                Some(Hint::new(exact, misplaced))
            }
            ("+#" | "#+" | "#a", &[exact]) => Some(Hint::new(exact, 0)),
            ("-#" | "#-" | "#c" | "#w", &[misplaced]) => Some(Hint::new(0, misplaced)),
            _ => None,
        }
    }
}
