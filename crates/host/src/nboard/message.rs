/// A line from an engine.
#[derive(Debug, PartialEq)]
pub(crate) enum Message<'a> {
    /// `=== F5/1.5/0.2`: the move as written, and its value for the mover.
    Move(&'a str, Option<f64>),
    Pong(u64),
    Name(&'a str),
    Nodes(u64),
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
            (None | Some("status" | "search" | "book" | "learn" | "learned"), _) => Message::Chatter,
            _ => Message::Other,
        }
    }
}
