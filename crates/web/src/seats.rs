//! A thread for each agent that is in a game, so that a slow one holds up nobody else.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use reversi_engine::{GameRecord, Referee, Seat, Side, Square, Stop, Thought};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot, watch};

use crate::offer::Offer;
use crate::refusal::Refusal;
use crate::stop_on_drop::StopOnDrop;

/// Players that are kept between moves: both sides of 16 games. One more replaces the longest unused.
const MOST_KEPT: usize = 32;
/// With those that were replaced and have not ended yet.
const MOST_THREADS: usize = 48;
const IDLE_LIMIT: Duration = Duration::from_secs(600);
const STACK: usize = 32 << 20;

/// One agent on one side of one game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SeatKey {
    /// The game's seed, which its page draws at random.
    pub(crate) seed: u64,
    pub(crate) side: Side,
    pub(crate) agent: usize,
}

/// An agent's move, its last report on it, and the time that it took.
pub(crate) struct Choice {
    pub(crate) square: Square,
    pub(crate) thought: Option<Thought>,
    pub(crate) time: Duration,
}

/// A move, or what the agent did in its place.
type Answer = Result<Choice, String>;

/// The latest report of a search, and how far into the search it came.
type Latest = Option<(Thought, Duration)>;

struct Question {
    game: GameRecord,
    stop: Stop,
    reports: watch::Sender<Latest>,
    answer: oneshot::Sender<Answer>,
}

pub(crate) struct Seats {
    offer: Arc<Offer>,
    move_limit: Duration,
    /// Each with the time of its last move. A seat is taken out while it thinks.
    kept: Mutex<HashMap<SeatKey, (mpsc::Sender<Question>, Instant)>>,
    /// The searches under way. That of a search which has ended is closed.
    searches: Mutex<HashMap<SeatKey, watch::Receiver<Latest>>>,
    threads: Arc<Semaphore>,
}

impl Seats {
    pub(crate) fn new(offer: Arc<Offer>, move_limit: Duration) -> Seats {
        let threads = Arc::new(Semaphore::new(MOST_THREADS));
        Seats { offer, move_limit, kept: Mutex::default(), searches: Mutex::default(), threads }
    }

    /// What the agent in this seat has found so far, if it is thinking.
    pub(crate) fn thought(&self, seat: SeatKey) -> Latest {
        self.searches().get(&seat)?.borrow().clone()
    }

    fn searches(&self) -> MutexGuard<'_, HashMap<SeatKey, watch::Receiver<Latest>>> {
        let mut searches = self.searches.lock().unwrap_or_else(PoisonError::into_inner);
        searches.retain(|_, search| search.has_changed().is_ok());
        searches
    }

    pub(crate) async fn ask(&self, seat: SeatKey, game: GameRecord) -> Result<Answer, Refusal> {
        let (guard, (answer, answered)) = (StopOnDrop(Stop::new()), oneshot::channel());
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let thread = kept().remove(&seat).filter(|(_, used)| used.elapsed() < IDLE_LIMIT / 2);
        let thread = thread.map_or_else(|| self.start(seat), |(thread, _)| Ok(thread))?;
        let (reports, search) = watch::channel(None);
        self.searches().insert(seat, search);
        thread.send(Question { game, stop: guard.0.clone(), reports, answer }).map_err(Refusal::broken)?;
        let answer = match tokio::time::timeout(self.move_limit, answered).await {
            Ok(answer) => answer.unwrap_or_else(|_| Err("crashed".into())),
            Err(_) => Err(format!(
                "took more than {:?}; `reversi serve --move-limit` can allow more",
                self.move_limit
            )),
        };
        if answer.is_ok() {
            let mut kept = kept();
            let oldest = kept.iter().min_by_key(|(_, (_, used))| *used).map(|(&seat, _)| seat);
            oldest.filter(|_| kept.len() >= MOST_KEPT).and_then(|oldest| kept.remove(&oldest));
            kept.insert(seat, (thread, Instant::now()));
        }
        Ok(answer)
    }

    fn start(&self, seat: SeatKey) -> Result<mpsc::Sender<Question>, Refusal> {
        let busy = |_| {
            Refusal(
                StatusCode::SERVICE_UNAVAILABLE,
                "Too many games are open. Close a tab, and try again.".into(),
            )
        };
        let permit = self.threads.clone().try_acquire_owned().map_err(busy)?;
        let (offer, (sender, questions)) = (self.offer.clone(), mpsc::channel());
        let thread = std::thread::Builder::new().stack_size(STACK);
        thread.spawn(move || sit(&offer, seat, &questions, permit)).map_err(Refusal::broken)?;
        Ok(sender)
    }
}

fn sit(offer: &Offer, key: SeatKey, questions: &mpsc::Receiver<Question>, _permit: OwnedSemaphorePermit) {
    let mut seat = offer.load(key.agent).map(Seat::new);
    while let Ok(Question { game, stop, reports, answer }) = questions.recv_timeout(IDLE_LIMIT) {
        let outcome = match &mut seat {
            Ok(seat) => choose(seat, Referee::new(game, key.seed).with_stop(stop), reports),
            Err(reason) => Err(format!("could not start: {reason}")),
        };
        // The tab may have gone.
        let _ = answer.send(outcome);
    }
}

fn choose(seat: &mut Seat, mut referee: Referee, reports: watch::Sender<Latest>) -> Answer {
    let began = Instant::now();
    let observer = |thought: &Thought| drop(reports.send_replace(Some((thought.clone(), began.elapsed()))));
    match seat.play_with(&mut referee, observer) {
        Ok(Some(square)) => Ok(Choice { square, thought: referee.thought().cloned(), time: began.elapsed() }),
        Ok(None) => Err("had no move".into()),
        Err(fault) => Err(format!("{}: {}", fault.kind(), fault.error())),
    }
}
