use reversi_engine::{Square, Thought};

/// A line from an engine.
#[derive(Debug, PartialEq)]
pub(crate) enum Message<'a> {
    /// `=== F5/1.5/0.2`: the move as written, and its value for the mover.
    Move(&'a str, Option<f64>),
    Pong(u64),
    Name(&'a str),
    Nodes(u64),
    /// `search F5D6 1.5 0 12`: a line of play, its value for the mover, and the depth.
    Search(Thought),
    /// A part of the protocol that a player has no use for.
    Chatter,
    /// No part of the protocol.
    Other,
}

impl Message<'_> {
    pub(crate) fn read(line: &str) -> Message<'_> {
        // Edax puts spaces where the protocol has slashes.
        let mut words = line.split(|c: char| c == '/' || c.is_whitespace()).filter(|word| !word.is_empty());
        match (words.next(), words.next()) {
            (Some("==="), Some(square)) => {
                // In `F5//0.2` the number is the time.
                let score =
                    words.next().filter(|_| !line.contains("//")).and_then(|score| score.parse().ok());
                Message::Move(square, score.filter(|score: &f64| score.is_finite()))
            }
            (Some("pong"), Some(number)) => number.parse().map_or(Message::Other, Message::Pong),
            (Some("nodestats"), Some(nodes)) => nodes.parse().map_or(Message::Chatter, Message::Nodes),
            (Some("set"), Some("myname")) => {
                Message::Name(line.split_once("myname").map_or("", |(_, name)| name.trim()))
            }
            (Some("search"), Some(line)) => {
                let mut thought = Thought::default();
                thought.score =
                    words.next().and_then(|score| score.parse().ok()).filter(|score: &f64| score.is_finite());
                // `100%` is a solution, and `12@98%` a depth with its confidence.
                let depth = words.nth(1).unwrap_or_default();
                (thought.exact, thought.depth) =
                    (depth == "100%", depth.split('@').next().and_then(|depth| depth.parse().ok()));
                thought.line = squares(line);
                Message::Search(thought)
            }
            (None | Some("status" | "search" | "book" | "learn" | "learned"), _) => Message::Chatter,
            _ => Message::Other,
        }
    }
}

/// The squares of `F5d6PAc3`, without passes.
fn squares(line: &str) -> Vec<Square> {
    let names = line
        .match_indices(|c: char| c.is_ascii_alphabetic())
        .map(|(at, _)| &line[at..=at + line[at + 1..].bytes().take_while(u8::is_ascii_digit).count()]);
    names.filter_map(|name| name.parse().ok()).collect()
}
