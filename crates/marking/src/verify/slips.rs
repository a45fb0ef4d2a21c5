//! The usual slips in a student's own program, and what to say about each.

use super::claims::Place;

/// One of the eight directions, by its place in the order of a line's flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Direction(usize);

const DIRECTIONS: [(&str, Place); 8] = [
    ("up", (-1, 0)),
    ("left", (0, -1)),
    ("right", (0, 1)),
    ("down", (1, 0)),
    ("up-left", (-1, -1)),
    ("up-right", (-1, 1)),
    ("down-left", (1, -1)),
    ("down-right", (1, 1)),
];

impl Direction {
    pub(super) fn all() -> impl Iterator<Item = Direction> {
        (0..DIRECTIONS.len()).map(Direction)
    }

    /// The direction in which `to` lies, if the two are on one line.
    pub(super) fn between(from: Place, to: Place) -> Option<Direction> {
        let (down, right) = (to.0 - from.0, to.1 - from.1);
        let is_on_line = down == 0 || right == 0 || down.abs() == right.abs();
        Direction::all().find(|direction| is_on_line && direction.step() == (down.signum(), right.signum()))
    }

    /// Rows down and columns right.
    pub(super) fn step(self) -> Place {
        DIRECTIONS[self.0].1
    }
}

/// One way in which a program differs from the assignment. Of two that explain as much, the earlier is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slip {
    FromOne,
    ColumnFirst,
    /// Only in the flips. If the moves are swapped too, the game is its own reflection, and as legal.
    FlipsSwapped,
    AllSwapped,
    Mirrored,
    /// alg2 moves first, with the discs of alg1.
    NamesSwapped,
    /// alg2 moves first, with its own discs.
    SecondFirst,

    EndsAtPass,
    NeverFlips(Direction),
    NeverLists(Direction),
    OneDirection,
    OneDisc,
    BlindToFirstEdges,
    BlindToLastEdges,
    /// Past the end of a row lies the start of the next, as in one flat array.
    WrapsToNextRow,
    /// Past an edge lies the opposite edge, as with a remainder or with Python's index -1.
    WrapsToOtherSide,
    EdgeClosesRun,
    GapClosesRun,
    JumpsGaps,
    PlaysOnDiscs,
    PlaysWithoutFlips,

    CountsSwapped,
    CountsEmpties,
    Counts,
    TieIsWin,
    NoTieLine,
    Winner,

    ListsTheMove,
    WritesPasses,
    NoEmptyLine,
    StrayEmptyLine,
    SecondCountFirst,
    Spacing,
    FlipOrder,
}

impl Slip {
    /// The slips in the rules that are tried one at a time.
    pub(super) const IN_RULES: [Slip; 18] = [
        Slip::EndsAtPass,
        Slip::OneDirection,
        Slip::OneDisc,
        Slip::BlindToFirstEdges,
        Slip::BlindToLastEdges,
        Slip::WrapsToNextRow,
        Slip::WrapsToOtherSide,
        Slip::EdgeClosesRun,
        Slip::GapClosesRun,
        Slip::JumpsGaps,
        Slip::PlaysOnDiscs,
        Slip::PlaysWithoutFlips,
        Slip::CountsSwapped,
        Slip::CountsEmpties,
        Slip::Counts,
        Slip::TieIsWin,
        Slip::NoTieLine,
        Slip::Winner,
    ];

    /// Slips that spoil the first move, so that undoing one gains nothing while another is left. A program may have
    /// one of each row.
    pub(super) const AT_THE_START: [&[Slip]; 3] =
        [&[Slip::FromOne], &[Slip::FlipsSwapped], &[Slip::Mirrored, Slip::NamesSwapped, Slip::SecondFirst]];

    /// `all` are the program's slips, since one sentence names all of its missing directions.
    fn advice(self, all: &[Slip]) -> String {
        let directions = |slip: fn(Direction) -> Slip| {
            let missing = Direction::all().filter(|&direction| all.contains(&slip(direction)));
            let names = Vec::from_iter(missing.map(|direction| DIRECTIONS[direction.0].0));
            format!("{} {}", if names.len() == 1 { "direction" } else { "directions" }, names.join(", "))
        };
        let sentence = match self {
            Slip::NeverFlips(_) => {
                let missing = directions(Slip::NeverFlips);
                return format!("It never flips in the {missing}. A move flips in all eight directions.");
            }
            Slip::NeverLists(_) => {
                let missing = directions(Slip::NeverLists);
                return format!("It never lists its flips in the {missing}, though it turns those discs.");
            }
            Slip::FromOne => "It counts rows and columns from 1. Count from 0, so that the top left is r0c0.",
            Slip::ColumnFirst => "It has row and column swapped. Write the row first, as in r2c3.",
            Slip::FlipsSwapped => {
                "It has row and column swapped between a move and its flips. In both, r is the row from the top."
            }
            Slip::AllSwapped => {
                "It has row and column swapped, as the order of its flips shows. r is the row from the top."
            }
            Slip::Mirrored => {
                "It has a mirrored start: it puts alg1 on the top left and bottom right of the four middle squares, \
                 where the rules put alg2."
            }
            Slip::NamesSwapped | Slip::SecondFirst => {
                "It has the wrong first player. alg1 moves first, and starts with the top right and bottom left of \
                 the four middle squares."
            }
            Slip::EndsAtPass => {
                "It ends the game when only one side has to pass. Play on until neither side can move."
            }
            Slip::OneDirection => {
                "It flips only one run of discs in a move. Flip every run that the move closes."
            }
            Slip::OneDisc => {
                "It flips only the nearest disc of a run. Flip them all, up to the mover's own disc."
            }
            Slip::BlindToFirstEdges => {
                "It overlooks runs that reach row 0 or column 0. Test for the board with >= 0, not with > 0."
            }
            Slip::BlindToLastEdges => {
                "It overlooks runs that reach the last row or column. Test for the board with < size."
            }
            Slip::WrapsToNextRow => {
                "A run wraps round the edge into the next row. Test the column at every step, not only the index."
            }
            Slip::WrapsToOtherSide => {
                "A run wraps round the edge to the opposite side. Stop when the row or the column leaves the board."
            }
            Slip::EdgeClosesRun => {
                "It flips a run that ends at the edge. Only a disc of the mover's own closes a run."
            }
            Slip::GapClosesRun => {
                "It flips a run that ends at an empty square. Only a disc of the mover's own closes a run."
            }
            Slip::JumpsGaps => {
                "A run jumps over an empty square. An empty square ends the run, and nothing flips."
            }
            Slip::PlaysOnDiscs => "It plays on a square that is occupied. A move needs an empty square.",
            Slip::PlaysWithoutFlips => {
                "It makes moves that flip nothing. A move must flip a disc, and a side with no such move passes."
            }
            Slip::CountsSwapped => {
                "Its final counts are swapped: alg1 gets the discs of alg2, and alg2 those of alg1."
            }
            Slip::CountsEmpties => "Its final counts include empty squares. Those go to nobody.",
            Slip::Counts => {
                "Its final counts are wrong. Count each side's discs on the board when the game is over."
            }
            Slip::TieIsWin => "It names a winner when the game is a tie. Write \"win = draw\".",
            Slip::NoTieLine => "It writes no last line when the game is a tie. Write \"win = draw\".",
            Slip::Winner => "It names the wrong winner. The side with more discs wins.",
            Slip::ListsTheMove => "It lists the new disc among the flips. List only the discs that turn.",
            Slip::WritesPasses => "It writes a line for a pass. A pass writes nothing.",
            Slip::NoEmptyLine => "It has no empty line between games. Write one.",
            Slip::StrayEmptyLine => "It has an empty line inside a game. Write one only between games.",
            Slip::SecondCountFirst => "It writes the line of alg2 above that of alg1 at the end of a game.",
            Slip::Spacing => {
                "Its spaces, punctuation or capitals differ from the format: \"size = 4\", \"r2c0 alg2, r1c0 r2c1\", \
                 \"alg1 = 7\", \"win = alg2\"."
            }
            Slip::FlipOrder => "It lists flips in an order of its own, which only --strict refuses.",
        };
        sentence.to_owned()
    }
}

/// A sentence or two for each slip.
pub(super) fn advice(mut slips: Vec<Slip>) -> Vec<String> {
    slips.sort();
    let mut sentences = Vec::from_iter(slips.iter().map(|slip| slip.advice(&slips)));
    sentences.dedup();
    sentences
}
