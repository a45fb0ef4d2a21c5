use std::sync::Arc;

use reversi_formats::games::Game;

use crate::offer::Offer;
use crate::ratings::Ratings;
use crate::seats::Seats;

/// What the requests share.
pub(crate) struct App {
    pub(crate) offer: Arc<Offer>,
    pub(crate) seats: Seats,
    pub(crate) ratings: Arc<Ratings>,
    pub(crate) opened: Option<Opened>,
}

/// The games that the page starts in.
pub(crate) struct Opened {
    pub(crate) title: String,
    pub(crate) games: Vec<Game>,
    /// What was left out, and why.
    pub(crate) problems: Vec<String>,
}
