use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use reversi_engine::Size;
use reversi_formats::games::{Format, Game, GameError};
use reversi_report::{Figure, Misplay, Storyboard};

use crate::cli::{
    AtomicFile, Error, Names, Result, counted, keep_input, named_game, notation_of, note, say, shown,
    write_stdout,
};
use crate::{FaultyGame, GameSource};
use reversi_core::reading::first_on_board;

/// Draw a game move by move, in the terminal or as a figure
///
/// The new disc is marked and the flipped discs are outlined. A long game becomes a PDF of several pages, or
/// several pictures: game-1.png, game-2.png and so on. A faulty game of a results.txt is drawn up to its first
/// wrong line.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi show                                  The first game of results.txt
  reversi show --game 3 --move last             How the third game ended
  reversi show --move 0..11 --output game.png   The start and eleven moves, as a picture
  reversi show --numbered --output game.png     The whole game on one board")]
pub(super) struct Show {
    /// A game file, or a tournament's folder
    #[arg(default_value = "results.txt")]
    file: PathBuf,
    /// Which game, from 1 [default: the first]
    #[arg(long, value_name = "K", value_parser = crate::cli::parse_game_number, allow_negative_numbers = true)]
    game: Option<u64>,
    /// The board after this move: 0 (the start), 12, last, or a range such as 10..20 [default: all]
    #[arg(long = "move", visible_alias = "moves", value_name = "M", value_parser = Moves::parse, allow_negative_numbers = true)]
    moves: Option<Moves>,
    /// Draw one board, with the number of its move on each disc
    #[arg(long)]
    numbered: bool,
    /// What to call Black (alg1) and White (alg2)
    #[arg(long, value_name = "A,B", value_parser = Names::parse)]
    names: Option<Names>,
    /// Take only the games on this board, and read transcripts on it [default: every size]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<Size>,
    /// A figure to write: its name ends in .svg, .png or .pdf
    #[arg(long, short, alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
}

/// The first and the last move to show. `None` is the game's last.
#[derive(Clone, Copy)]
struct Moves(Option<usize>, Option<usize>);

impl Moves {
    fn parse(text: &str) -> std::result::Result<Moves, String> {
        let text = text.to_lowercase();
        let range = text.split_once("..").or(text.split_once('-').filter(|(first, _)| !first.is_empty()));
        let (first, last) = range.unwrap_or((&text, &text));
        let number = |word: &str, missing| match word.trim() {
            "" if range.is_some() => Some(missing),
            "start" => Some(Some(0)),
            "last" | "end" => Some(None),
            digits => digits.parse().ok().map(Some),
        };
        match (number(first, Some(0)), number(last, None)) {
            (Some(first), Some(last)) if first.unwrap_or(usize::MAX) <= last.unwrap_or(usize::MAX) => {
                Ok(Moves(first, last))
            }
            _ => Err("write a move's number, last, or a rising range such as 10..20".to_owned()),
        }
    }

    fn within(self, length: usize) -> Option<RangeInclusive<usize>> {
        Some(self.0.unwrap_or(length)..=self.1.unwrap_or(length)).filter(|range| *range.start() <= length)
    }
}

#[derive(Clone, Copy)]
enum Picture {
    Svg,
    Png,
    Pdf,
}

impl Picture {
    fn of(path: &Path) -> Result<Picture> {
        match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("svg") => Ok(Picture::Svg),
            Some("png") => Ok(Picture::Png),
            Some("pdf") => Ok(Picture::Pdf),
            _ => Err(Error::bad_call(format_args!(
                "--output {} names no format; end it in .svg, .png or .pdf",
                path.display()
            ))),
        }
    }
}

impl Show {
    pub(super) fn run(self) -> Result {
        let output = self
            .output
            .as_deref()
            .map(|path| Picture::of(path).map(|picture| (path, picture)))
            .transpose()?;
        let source = GameSource::open(&self.file, self.size)?;
        let notation = notation_of(&source);
        let number = match (self.game, self.size) {
            (None, Some(size)) => first_on_board(&self.file, size)?,
            (game, _) => game.unwrap_or(1),
        };
        let (game, fault) = self.read(source, number)?;
        let game = Names::onto(self.names.as_ref(), game);
        let length = game.record().moves().len() + usize::from(fault.is_some());
        let moves = self.moves.unwrap_or(Moves(Some(0), None)).within(length).ok_or_else(|| {
            let moves = counted(length as u64, "move");
            Error::failed(format_args!("game {number} has only {moves}; give --move from 0 to {length}"))
        })?;
        let mut storyboard = Storyboard::new(&game, moves, notation);
        if let Some((board, reason)) = &fault {
            storyboard = storyboard.with_fault(*board, reason);
        }
        let Some((path, picture)) = output else {
            let columns = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse::<u16>().ok());
            let text = if self.numbered {
                storyboard.numbered_text()
            } else {
                storyboard.text(columns.unwrap_or(80).into())
            };
            return write_stdout(format_args!("{text}"));
        };
        keep_input(&self.file, path)?;
        save(&if self.numbered { vec![storyboard.numbered()] } else { storyboard.pages() }, path, picture)
    }

    /// The game, or as much of it as is right, with the board at its wrong line and what is wrong there.
    fn read(&self, source: GameSource, number: u64) -> Result<(Game, Option<(Misplay, String)>)> {
        let is_results = source.format() == Some(Format::Results);
        let error = match named_game(source, &self.file, number, self.size) {
            Ok(game) => return Ok((game, None)),
            // A pipe cannot be read again.
            Err(error) if !is_results || !self.file.is_file() => return Err(error),
            Err(error) => GameSource::open(&self.file, None)?.game(number).err().ok_or(error)?,
        };
        let wrong = error.cause::<GameError>();
        let Some((line, reason)) = wrong.and_then(|wrong| Some((wrong.line()?, wrong.reason()))) else {
            return Err(error.into());
        };
        let Some(faulty) = FaultyGame::at(&self.file, line) else { return Err(error.into()) };
        note!("warning: {error}");
        let reason = format!("Line {line} is wrong: {reason}.");
        Ok((Game::new(faulty.record).with_number(number), Some((faulty.board, reason))))
    }
}

fn save(pages: &[Figure], path: &Path, picture: Picture) -> Result {
    let contents: std::result::Result<Vec<Vec<u8>>, _> = match picture {
        Picture::Svg => pages.iter().map(|page| Ok(page.svg().into())).collect(),
        Picture::Png => pages.iter().map(Figure::png).collect(),
        Picture::Pdf => Figure::pdf(pages).map(|pdf| vec![pdf]),
    };
    let contents = contents.map_err(Error::failed)?;
    let paths = match contents.len() {
        1 => vec![path.to_owned()],
        count => (1..=count).map(|page| page_path(path, page, count)).collect::<Result<_>>()?,
    };
    for (path, bytes) in paths.iter().zip(contents) {
        AtomicFile::save(path, &bytes)?;
    }
    if let (Picture::Png | Picture::Pdf, Some(warning)) = (picture, Figure::warning(pages)) {
        note!("warning: {warning}");
    }
    // A longer game under the same name may have left more pages, which would pass for this game's.
    let mut earlier = [9, 99]
        .into_iter()
        .flat_map(|pages| (1..=pages).filter_map(move |page| page_path(path, page, pages).ok()));
    if let Some(stale) = earlier.find(|page| page.is_file() && !paths.contains(page)) {
        note!("warning: {} is left from an earlier figure, and is no part of this one", stale.display());
    }
    match &paths[..] {
        [first, .., last] => say!("wrote {} pages, {} to {}", paths.len(), shown(first), shown(last)),
        _ => say!("wrote {} ({})", shown(path), counted(pages.len() as u64, "page")),
    }
}

/// `game-2.png` for `game.png`. The user did not name that file, so it may replace only a figure of ours.
fn page_path(path: &Path, page: usize, pages: usize) -> Result<PathBuf> {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{page:0digits$}.", digits = pages.to_string().len()));
    name.push(path.extension().unwrap_or_default());
    let (path, mut head) = (path.with_file_name(name), Vec::new());
    if path.is_file() {
        let read = std::fs::File::open(&path).and_then(|file| file.take(1024).read_to_end(&mut head));
        read.map_err(|error| Error::reading(&path, error))?;
    }
    if path.symlink_metadata().is_ok() && !Figure::is_our_file(&head) {
        let path = path.display();
        return Err(Error::failed(format_args!(
            "page {page} would replace {path}; give --output another name"
        )));
    }
    Ok(path)
}
