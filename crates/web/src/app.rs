use std::sync::Arc;

use crate::lists::Lists;
use crate::offer::Offer;
use crate::ratings::Ratings;
use crate::seats::Seats;

/// What the requests share.
pub(crate) struct App {
    pub(crate) offer: Arc<Offer>,
    pub(crate) seats: Seats,
    pub(crate) ratings: Arc<Ratings>,
    pub(crate) lists: Lists,
}
