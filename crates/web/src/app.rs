use std::sync::Arc;

use reversi_formats::games::Game;

use crate::grader::Grader;
use crate::ratings::Ratings;
use crate::roster::Roster;
use crate::seats::Seats;

/// What the requests share.
pub(crate) struct App {
    /// The agents that the server was given, and then the levels.
    pub(crate) roster: Arc<dyn Roster>,
    pub(crate) seats: Seats,
    pub(crate) ratings: Arc<Ratings>,
    pub(crate) grader: Option<Box<dyn Grader>>,
    pub(crate) opened: Option<Opened>,
}

/// The games that the page starts in.
pub(crate) struct Opened {
    pub(crate) title: String,
    pub(crate) games: Vec<Game>,
    /// What was left out, and why.
    pub(crate) problems: Vec<String>,
}
