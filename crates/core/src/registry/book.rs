//! The options `book` and `book-moves`, with which any agent follows the games of a file while it can.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

use reversi_engine::words::same_name;
use reversi_engine::{
    Agent, AgentInfo, AgentSource, GameInfo, OptionKind, OptionSpec, Options, Player, PlayerError,
    PlayerFactory, Square, Turn,
};
use reversi_formats::games::Book;

use crate::{Error, GameSource, Result};

const BOOK: &str = "book";
const BOOK_MOVES: &str = "book-moves";
/// A book of this many moves takes 80 MB. All of WTHOR fits.
const MOST_MOVES: usize = 10_000_000;
const MOST_GAMES: usize = 1_000_000;

fn specs() -> [OptionSpec; 2] {
    [
        OptionSpec::new(BOOK, OptionKind::Path, "A game file whose moves it plays while it can"),
        OptionSpec::integer(BOOK_MOVES, 0..=256, "How many moves of each of those games count"),
    ]
}

/// Gives `agent` the book's options if `key` is one of them, unless it has an option of its own by either name.
pub(super) fn admit(agent: &mut Agent, key: &str) {
    let is_taken = specs().iter().any(|spec| agent.options().spec(spec.name()).is_some());
    if !is_taken && (same_name(key, BOOK) || same_name(key, BOOK_MOVES)) {
        *agent = wrap(agent, specs().into_iter().fold(agent.info().clone(), AgentInfo::with_option), None);
    }
}

/// The books that have been read, so that all the agents of a sweep share one.
#[derive(Default)]
pub(super) struct Books(HashMap<[Option<String>; 2], Arc<Book>>);

impl Books {
    /// Gives its book to an agent that was [admitted](admit), so that a bad file is refused before any game.
    pub(super) fn open(&mut self, agent: Agent) -> Result<Agent> {
        if !agent.info().options().ends_with(&specs()) {
            return Ok(agent);
        }
        let book =
            match self.0.entry([BOOK, BOOK_MOVES].map(|name| agent.options().text(name).map(String::from))) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(new) => new.insert(Arc::new(read(agent.options())?)).clone(),
            };
        Ok(wrap(&agent, agent.info().clone(), Some(book)))
    }
}

fn wrap(agent: &Agent, info: AgentInfo, book: Option<Arc<Book>>) -> Agent {
    let mut wrapped = Agent::new(WithBook { agent: agent.clone(), info, book }).named(agent.name());
    copy(agent.options(), wrapped.options_mut());
    wrapped
}

/// Sets those of the given options that the other agent has too.
fn copy(from: &Options, to: &mut Options) {
    for (name, value) in from.given() {
        // An option that both have takes the same values, so the only failure is an unknown name.
        let _ = to.set(name, value);
    }
}

struct WithBook {
    agent: Agent,
    info: AgentInfo,
    /// The players of all threads share it.
    book: Option<Arc<Book>>,
}

impl PlayerFactory for WithBook {
    fn info(&self) -> &AgentInfo {
        &self.info
    }

    fn create(&self, options: &Options) -> Result<Box<dyn Player>, PlayerError> {
        let mut agent = self.agent.clone();
        copy(options, agent.options_mut());
        let player = agent.create()?;
        let Some(mut book) = self.book.clone() else { return Ok(player) };
        // A program or a tuner may have set the options again since the book was read.
        if [BOOK, BOOK_MOVES].iter().any(|name| options.text(name) != self.agent.options().text(name)) {
            book = Arc::new(read(options).map_err(PlayerError::new)?);
        }
        Ok(Box::new(Follower { book, player }))
    }

    fn source(&self) -> Option<&dyn AgentSource> {
        self.agent.source()
    }
}

fn read(options: &Options) -> Result<Book> {
    let no_book = || Error::unsuitable("book-moves needs a book; add one, such as book=games.wtb");
    let (file, moves) =
        (options.text(BOOK).ok_or_else(no_book)?, options.get(BOOK_MOVES).unwrap_or(usize::MAX));
    let (mut games, mut total) = (Vec::new(), 0);
    GameSource::open(file, None)?.for_each(|game| {
        let mut game = game?.into_record();
        game.truncate(moves);
        total += game.moves().len();
        games.push(game);
        if total > MOST_MOVES || games.len() > MOST_GAMES {
            let limits = format!("a book has at most {MOST_GAMES} games and {MOST_MOVES} moves");
            return Err(Error::unsuitable(format_args!(
                "{file}: {limits}; use fewer games, or book-moves=20"
            )));
        }
        Ok(())
    })?;
    if games.is_empty() {
        return Err(Error::unsuitable(format_args!("{file} has no game; give book a file of games")));
    }
    Ok(games.into_iter().collect())
}

struct Follower {
    book: Arc<Book>,
    player: Box<dyn Player>,
}

impl Player for Follower {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        // Out of book, no random number is drawn, so the agent plays just as it would without one.
        match self.book.choose(&turn.position(), turn.rng()) {
            Some(square) => Ok(square),
            None => self.player.choose(turn),
        }
    }

    fn new_game(&mut self, game: &GameInfo) -> Result<(), PlayerError> {
        self.player.new_game(game)
    }
}

#[test]
fn agents_with_the_same_book_share_one_reading_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut books) = (folder.path().join("book.txt"), Books::default());
    let mut open = |options: &str| {
        let name = format!("minimax:book={},{options}", file.display());
        books.open(super::Registry::new().look_up(&name.as_str().into()).unwrap())
    };
    std::fs::write(&file, "f5d6\n").unwrap();
    open("depth=1").unwrap();
    std::fs::remove_file(&file).unwrap();
    assert!(open("depth=2").is_ok() && open("book-moves=1").is_err());
}
