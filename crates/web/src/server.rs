use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use reversi_engine::Stop;
use reversi_formats::games::Game;

use crate::app::{App, Opened};
use crate::offer::Offer;
use crate::ratings::Ratings;
use crate::seats::Seats;
use crate::{api, guard, page};

/// A server on the loopback address.
pub struct Server {
    listener: TcpListener,
    app: App,
}

impl Server {
    /// Listens on the first of `ports` that is free, where 0 stands for any. No agent may think for longer than
    /// `move_limit`.
    ///
    /// # Errors
    /// If none of them can be had.
    pub fn bind(ports: &[u16], offer: Offer, move_limit: Duration) -> io::Result<Server> {
        let addresses =
            Vec::from_iter(ports.iter().map(|&port| SocketAddr::from((Ipv4Addr::LOCALHOST, port))));
        let listener = TcpListener::bind(&addresses[..])?;
        listener.set_nonblocking(true)?;
        let offer = Arc::new(offer);
        let (seats, ratings) = (Seats::new(offer.clone(), move_limit), Arc::new(Ratings::new()));
        Ok(Server { listener, app: App { offer, seats, ratings, opened: None } })
    }

    /// Has the page start in the first of `games`, and list them under `title`. It also shows the `problems`
    /// that were met in reading them.
    #[must_use]
    pub fn with_games(mut self, title: String, games: Vec<Game>, problems: Vec<String>) -> Server {
        self.app.opened = Some(Opened { title, games, problems });
        self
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
