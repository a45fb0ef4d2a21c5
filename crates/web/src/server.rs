use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use reversi_engine::{Agent, Stop};

use crate::judge::Judge;
use crate::seats::Seats;
use crate::{api, guard, page};

/// The agents that a page may choose from.
pub trait Roster: Send + Sync + 'static {
    /// Their names, the usual opponent first.
    fn names(&self) -> &[String];

    /// Loads the agent at this place in [`names`](Roster::names).
    ///
    /// # Errors
    /// A message for the page.
    fn load(&self, index: usize) -> Result<Agent, String>;
}

/// A server on the loopback address.
pub struct Server {
    listener: TcpListener,
    app: App,
}

/// What the requests share.
pub(crate) struct App {
    pub(crate) roster: Arc<dyn Roster>,
    pub(crate) seats: Seats,
    pub(crate) judge: Judge,
}

impl Server {
    /// Listens on `port`, or on any free port if it is 0. No agent may think for longer than `move_limit`.
    ///
    /// # Errors
    /// If the port cannot be had.
    pub fn bind(port: u16, roster: Arc<dyn Roster>, move_limit: Duration) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let seats = Seats::new(roster.clone(), move_limit);
        Ok(Server { listener, app: App { roster, seats, judge: Judge::default() } })
    }

    /// Where it listens.
    ///
    /// # Errors
    /// If the system cannot say.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Answers requests until `stop` is requested.
    ///
    /// # Errors
    /// If the system refuses what a server needs.
    pub fn run(self, stop: &Stop) -> io::Result<()> {
        let routes = Router::new().merge(page::routes()).merge(api::routes());
        let routes =
            routes.layer(axum::middleware::from_fn(guard::local_only)).with_state(Arc::new(self.app));
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(16).build()?;
        let outcome = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            tokio::spawn(axum::serve(listener, routes).into_future());
            while !stop.is_requested() {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            Ok(())
        });
        runtime.shutdown_timeout(Duration::from_millis(500));
        outcome
    }
}

/// Requests a stop when dropped. A request that its tab abandons is dropped, and so ends the work it began.
pub(crate) struct StopOnDrop(pub(crate) Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.request();
    }
}
