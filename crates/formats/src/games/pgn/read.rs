use crate::board::{self, fen};
use crate::games::draft::{Draft, Parsed};
use crate::games::field::Field;
use crate::games::moves::{Sequence, Step, is_number, is_result};
use crate::text::{fold, folded, quote};

/// A search for the end of a damaged header must not run on through a long line.
const LONGEST_HEADER: usize = 4096;

enum Token<'a> {
    Header(&'a str, String),
    /// A line that was meant as a header.
    BrokenHeader(&'a str),
    Comment,
    /// A comment that the next game or the end of the text cuts off.
    OpenComment,
    /// The brackets around a variation.
    Open,
    Close,
    Word(&'a str),
}

/// The first game of `text`. It ends where the next begins: at a header, at move 1, or after the result.
pub(crate) fn parse(text: &str) -> Parsed {
    let (mut game, mut start, mut rest) = (GameText::default(), None, text);
    game.line.steps.reserve(128);
    let end = loop {
        if start.is_some() && !game.is_closed {
            rest = game.push_plain_moves(rest);
        }
        let next = rest.trim_start_matches(|c| fold(c).is_whitespace());
        let at = text.len() - next.len();
        if next.is_empty() {
            break at;
        }
        let starts_line =
            rest.len() == text.len() || rest.as_bytes()[..rest.len() - next.len()].contains(&b'\n');
        let (token, after) = split_token(next, starts_line, !game.forks.is_empty());
        if start.is_some() && game.ends_before(&token) {
            break at;
        }
        if !matches!(token, Token::Comment) {
            start.get_or_insert(at);
        }
        game.push(token);
        rest = after;
    };
    (start.unwrap_or(end)..end, game.finish(end == text.len()).into_iter().collect())
}

fn split_token(text: &str, starts_line: bool, is_in_variation: bool) -> (Token<'_>, &str) {
    if let Some((name, value, rest)) = split_header(text) {
        return (Token::Header(name, value), rest);
    }
    let line = || text.split_once('\n').unwrap_or((text, ""));
    let ends_as_header = || {
        let end = text.bytes().take(LONGEST_HEADER).position(|byte| byte == b'\n');
        end.is_some_and(|end| text[..end].ends_with("\"]"))
    };
    match text.as_bytes()[0] {
        b';' => (Token::Comment, line().1),
        b'#' | b'%' if starts_line => (Token::Comment, line().1),
        b'{' => {
            let mut marks = text.match_indices(['}', '\n']);
            match marks.find(|&(at, mark)| mark == "}" || is_header(&text[at + 1..])) {
                Some((at, "}")) => (Token::Comment, &text[at + 1..]),
                cut => (Token::OpenComment, cut.map_or("", |(at, _)| &text[at..])),
            }
        }
        first if starts_line && !is_in_variation && (first == b'[' || ends_as_header()) => {
            (Token::BrokenHeader(line().0), &text[line().0.len()..])
        }
        b'(' => (Token::Open, &text[1..]),
        b')' if is_in_variation => (Token::Close, &text[1..]),
        _ => {
            let ends = |byte: u8| {
                byte.is_ascii_whitespace() || b"{(;[".contains(&byte) || (byte == b')' && is_in_variation)
            };
            let (word, rest) =
                text.split_at(1 + text.bytes().skip(1).take_while(|&byte| !ends(byte)).count());
            (Token::Word(word), rest)
        }
    }
}

/// What has been read of one game.
#[derive(Default)]
struct GameText {
    draft: Draft,
    /// The line of play in hand, from the start.
    line: Sequence,
    /// The variations that are open.
    forks: Vec<Fork>,
    has_headers: bool,
    /// Which of the headers that a game has only once it has had.
    seen: [bool; 4],
    is_numbered: bool,
    is_closed: bool,
}

/// Where a variation leaves its line.
struct Fork {
    /// How many steps they share, and the step that the variation replaces.
    shared: usize,
    replaced: Option<Step>,
    /// Its place among the game's variations.
    place: usize,
}

impl GameText {
    fn ends_before(&self, token: &Token<'_>) -> bool {
        let has_begun = !self.line.steps.is_empty();
        match *token {
            Token::Header(name, _) | Token::BrokenHeader(name) => {
                let is_repeated = once_a_game(name).is_some_and(|header| self.seen[header]);
                has_begun || self.is_closed || is_repeated || !self.forks.is_empty()
            }
            Token::Word(word) if self.is_closed => !closes_game(word),
            // Not `1...`, and not a score such as `1.5`.
            Token::Word(word) => {
                word.strip_prefix("1.")
                    .is_some_and(|rest| !rest.starts_with(|c: char| c == '.' || c.is_ascii_digit()))
                    && has_begun
                    && self.forks.is_empty()
                    && (self.is_numbered || !self.has_headers)
            }
            _ => false,
        }
    }

    /// Most of a file is squares and move numbers after one space, which need no second look. Returns what follows.
    fn push_plain_moves<'a>(&mut self, mut text: &'a str) -> &'a str {
        loop {
            let length = match text.as_bytes() {
                [b' ' | b'\n', b'A'..=b'Z' | b'a'..=b'z', b'1'..=b'9', b' ' | b'\n', ..] => {
                    self.line.steps.push(Step::read(&text[1..3]));
                    3
                }
                // Not `1.`, which may begin the next game.
                [b' ' | b'\n', b'2'..=b'9', b'.', b' ', ..] if self.is_numbered => 3,
                [b' ' | b'\n', b'1'..=b'9', b'0'..=b'9', b'.', b' ', ..] => 4,
                _ => return text,
            };
            text = &text[length..];
        }
    }

    fn push(&mut self, token: Token<'_>) {
        let steps = &mut self.line.steps;
        match token {
            Token::Header(name, value) => self.push_header(name, &value),
            Token::BrokenHeader(line) => {
                self.draft.fail(format!("expected [Name \"value\"], found {}", quote(line)))
            }
            Token::Comment => {}
            Token::OpenComment => {
                self.draft.fail("a comment is never closed; end it with }".into());
                self.is_closed = true;
            }
            Token::Open => {
                let replaced = steps.pop();
                self.forks.push(Fork { shared: steps.len(), replaced, place: self.draft.variations.len() });
            }
            Token::Close => {
                let Some(Fork { shared, replaced, place }) = self.forks.pop() else { return };
                // Brackets without a square hold a remark.
                if steps[shared..].iter().any(|step| step.square().is_some()) {
                    self.draft.add_variation(place, steps);
                }
                steps.truncate(shared);
                steps.extend(replaced);
            }
            Token::Word(word) => self.push_word(word),
        }
    }

    fn push_header(&mut self, name: &str, value: &str) {
        self.has_headers = true;
        if let Some(header) = once_a_game(name) {
            self.seen[header] = true;
        }
        if let Some(field) = Field::named(name) {
            self.draft.set(field, name, value);
        } else if name.eq_ignore_ascii_case("FEN") && !value.is_empty() {
            match board::parse_line(value).unwrap_or_else(|| fen::read(value)) {
                Ok(start) => self.draft.start = Some(start),
                Err(reason) => self.draft.fail(format!("in FEN, {reason}")),
            }
        }
    }

    fn push_word(&mut self, word: &str) {
        self.is_numbered |= matches!(word.as_bytes(), [b'1'..=b'9', b'.', ..]);
        if !closes_game(word) {
            self.line.push_text(word);
        } else if self.forks.is_empty() {
            self.draft.set(Field::Closing, "", word);
            self.is_closed = true;
        }
    }

    fn finish(mut self, is_last: bool) -> Option<Draft> {
        if !self.forks.is_empty() {
            self.draft.fail("a variation is never closed; end it with )".into());
        }
        let has_moves = self.line.steps.iter().any(|step| step.square().is_some());
        // People who type a game leave its closing result out, but then they write no header for it either.
        let is_owed = self.draft.get(Field::Result).is_some() || (!has_moves && self.draft.start.is_none());
        self.draft.is_unclosed = is_last && is_owed && !self.is_closed;
        self.draft.moves = self.line.steps;
        // Words with no header and no move are a title or a signature.
        (self.has_headers || has_moves || self.draft.fault.is_some()).then_some(self.draft)
    }
}

/// The place of a header among those that make a game. Others may come twice, as Edax's `Date` does.
fn once_a_game(name: &str) -> Option<usize> {
    ["Event", "Black", "White", "Result"].iter().position(|header| header.eq_ignore_ascii_case(name))
}

fn closes_game(word: &str) -> bool {
    let is_score = |(black, white)| is_number(black) && is_number(white);
    word == "*" || is_result(&folded(word)) || word.split_once(':').is_some_and(is_score)
}

pub(crate) fn is_header(text: &str) -> bool {
    split_header(text.trim_start_matches([' ', '\t'])).is_some()
}

/// The name and the value of a header at the start of `text`, and what follows it.
fn split_header(text: &str) -> Option<(&str, String, &str)> {
    let is_quote = |c| fold(c) == '"';
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) = inside.split_at(inside.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    let quoted = rest.trim_start();
    let inside = quoted.strip_prefix(is_quote).filter(|_| !name.is_empty())?;
    // Between plain quotes, a curly one is a part of the value.
    let plain = quoted.strip_prefix('"').and_then(|inside| split_value(inside, |c| c == '"'));
    plain.or_else(|| split_value(inside, is_quote)).map(|(value, rest)| (name, value, rest))
}

/// The value up to a quote and a `]`, and what follows these.
fn split_value(text: &str, is_quote: impl Fn(char) -> bool) -> Option<(String, &str)> {
    let (mut characters, mut value) = (text.chars(), String::with_capacity(32));
    while value.len() < LONGEST_HEADER {
        match characters.next().filter(|&c| c != '\n')? {
            '\\' if characters.as_str().starts_with(['"', '\\']) => value.extend(characters.next()),
            c if is_quote(c)
                && let Some(rest) = characters.as_str().trim_start().strip_prefix(']') =>
            {
                return Some((value, rest));
            }
            other => value.push(other),
        }
    }
    None
}
