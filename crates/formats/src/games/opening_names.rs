//! The names that players give to openings on 8x8.

use reversi_engine::{GameRecord, Size};

/// The name of the last well-known opening that `game` passed through in its first `moves`.
///
/// An opening is known by its position, so in any mirror image and by any order of moves.
///
/// ```
/// use reversi_engine::{GameRecord, Size};
/// use reversi_formats::games::opening_name;
///
/// let game = GameRecord::from_transcript(Size::STANDARD, "f5d6c3d3c4f4")?;
/// assert_eq!(opening_name(&game, 1), None);
/// assert_eq!(opening_name(&game, 2), Some("Perpendicular"));
/// assert_eq!(opening_name(&game, 6), Some("Tiger"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn opening_name(game: &GameRecord, moves: usize) -> Option<&'static str> {
    let passed: Vec<u64> = game.replay().take(moves).map(|ply| ply.after.fingerprint()).collect();
    let reached = |&(line, name): &(&str, &'static str)| {
        let wanted = GameRecord::from_transcript(Size::STANDARD, line).ok()?.position().fingerprint();
        Some((passed.iter().position(|&seen| seen == wanted)?, name))
    };
    OPENINGS.iter().filter_map(reached).max().map(|(_, name)| name)
}

/// Each line begins with f5, as is the custom. Where an opening has several names, this is the commonest.
const OPENINGS: &[(&str, &str)] = &[
    ("f5d6", "Perpendicular"),
    ("f5d6c3d3c4", "Tiger"),
    ("f5d6c3d3c4b3", "Aubrey"),
    ("f5d6c3d3c4f4c5b3c2", "Rose-Bill"),
    ("f5d6c3d3c4f4c5b3c2e6", "Tamenori"),
    ("f5d6c3d3c4f4c5b4b5c6f3e6e3", "Ishii"),
    ("f5d6c3d3c4f4c5b4b5c6f3e6e3g6f6g5d7g3", "Mainline Tiger"),
    ("f5d6c3d3c4f4e3", "Brightwell"),
    ("f5d6c3d3c4f4e6", "Leader's Tiger"),
    ("f5d6c3d3c4f4f6", "Stephenson"),
    ("f5d6c3d3c4f4f6b4", "Kung"),
    ("f5d6c3d3c4f4f6f3", "Comp'Oth"),
    ("f5d6c3d3c4f4f6g5", "No-Kung"),
    ("f5d6c3g5", "Ganglion"),
    ("f5d6c4d3c5", "Cat"),
    ("f5d6c4d3c5f4e3f3c2b4b3", "Berner"),
    ("f5d6c4d3c5f4e3f3c2c6", "Sakaguchi"),
    ("f5d6c4d3e6", "Italian"),
    ("f5d6c4g5", "No-Cat"),
    ("f5d6c4g5c6", "Swallow"),
    ("f5d6c5f4d3", "Horse"),
    ("f5d6c5f4e3c6d3f3", "Ralle"),
    ("f5d6c5f4e3c6d3f6e6d7", "Rose"),
    ("f5d6c5f4e3c6d3f6e6d7e7", "Greenberg"),
    ("f5d6c5f4e3c6d3f6e6d7g3c4", "Brightstein"),
    ("f5d6c5f4e3c6d3f6e6d7g3c4b4", "Rose-Birdie"),
    ("f5d6c5f4e3c6d3f6e6d7g4", "Flat"),
    ("f5d6c5f4e3c6d3f6e6d7g4c4", "Rotating Flat"),
    ("f5d6c5f4e3c6d7", "Bhagat"),
    ("f5d6c5f4e3c6e6", "Inoue"),
    ("f5d6c5f4e3c6e6f6", "Iago"),
    ("f5d6c5f4e3c6f3", "Shaman"),
    ("f5d6c5f4e3d3", "Mimura"),
    ("f5f4", "Parallel"),
    ("f5f6", "Diagonal"),
    ("f5f6c4f4", "Semi-Wing"),
    ("f5f6d3f4", "Wing"),
    ("f5f6e6f4c3", "Buffalo"),
    ("f5f6e6f4c3c4", "Hokuriku Buffalo"),
    ("f5f6e6f4c3d6f3c4c5b4", "Tanida Buffalo"),
    ("f5f6e6f4c3d7f3", "Maruoka Buffalo"),
    ("f5f6e6f4e3", "Cow"),
    ("f5f6e6f4e3c5c4", "Rose-v-Toth"),
    ("f5f6e6f4e3c5c4d3c3", "Landau"),
    ("f5f6e6f4e3c5c4d3f3e2", "Maruoka"),
    ("f5f6e6f4e3c5c4e7", "Tanida"),
    ("f5f6e6f4e3c5c4e7b5e2", "Sailboat"),
    ("f5f6e6f4e3c5c4e7g4", "Aircraft"),
    ("f5f6e6f4e3c5g5", "Bat"),
    ("f5f6e6f4e3c5g5g3g4f3c4", "Melnikov"),
    ("f5f6e6f4e3d6", "Chimney"),
    ("f5f6e6f4g3d6", "Lollipop"),
    ("f5f6e6f4g3f3g4", "Hamilton"),
    ("f5f6e6f4g4", "Raccoon Dog"),
    ("f5f6e6f4g5", "Heath"),
    ("f5f6e6f4g5d6", "Heath-Chimney"),
    ("f5f6e6f4g5e7d7", "Iwasaki"),
    ("f5f6e6f4g5e7e3", "Heath-Bat"),
    ("f5f6e6f4g6", "Snake"),
    ("f5f6e6f4g6c5g4g5f3e3c4", "Pyramid"),
    ("f5f6e6f4g7", "X-square"),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_legal_and_has_a_position_of_its_own() {
        for &(line, name) in OPENINGS {
            let game = GameRecord::from_transcript(Size::STANDARD, line).unwrap();
            assert_eq!(opening_name(&game, usize::MAX), Some(name));
        }
    }
}
