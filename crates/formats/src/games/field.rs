//! What a file can say about a game besides its moves. Headers, columns, keys and lines all use these names.

use reversi_engine::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Name(Side),
    Result,
    Winner,
    /// The result that stands after the moves.
    Closing,
    /// How the game ended, in words.
    Status,
    /// The same, said of the side to move, as Othello Quest does.
    MoverStatus,
    Discs(Side),
    Size,
    /// The kind of game, by name or by number, or a switch such as `komi`.
    Rules,
    /// How many moves were given to the players.
    Opening,
    Site,
    /// A field that we know and have no use for.
    Note,
}

impl Field {
    pub(super) fn named(name: &str) -> Option<Field> {
        Some(match &*plain(name) {
            "black" | "blackname" | "blackplayer" | "blackplayername" | "playerblack" | "pb" | "黒" => {
                Field::Name(Side::Black)
            }
            "white" | "whitename" | "whiteplayer" | "whiteplayername" | "playerwhite" | "pw" | "白" => {
                Field::Name(Side::White)
            }
            "result" | "outcome" => Field::Result,
            "winner" => Field::Winner,
            "status" | "termination" | "ending" | "reason" => Field::Status,
            "finalstatus" => Field::MoverStatus,
            "blackdiscs" | "blackdisks" | "blackscore" => Field::Discs(Side::Black),
            "whitediscs" | "whitedisks" | "whitescore" => Field::Discs(Side::White),
            "size" | "boardsize" => Field::Size,
            "type" | "gametype" | "gtype" | "variant" | "rules" | "anti" | "komi" => Field::Rules,
            "openingmoves" => Field::Opening,
            "site" => Field::Site,
            "event" | "tournament" | "round" | "date" | "year" | "notes" | "comment" => Field::Note,
            _ => return None,
        })
    }

    /// Whether this field with this value says that the game is not by the standard rules, or may not be.
    pub(super) fn changes_rules(self, value: &str) -> bool {
        let others = [
            "anti", "reverse", "misere", "misère", "losing", "fewest", "komi", "octa", "hexa", "true", "yes",
        ];
        // What a number other than 0 stands for is known only to the site that wrote it.
        let is_other = |_| others.iter().any(|other| plain(value).contains(other));
        self == Field::Rules && value.parse::<f64>().map_or_else(is_other, |number| number != 0.0)
    }
}

/// A name in lower case, without spaces and punctuation.
pub(super) fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}
