use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::response::Redirect;
use axum::routing::get;
use reversi_engine::Stop;

use crate::app::App;
use crate::guard::Token;
use crate::lists::{List, Lists};
use crate::offer::Offer;
use crate::ratings::Ratings;
use crate::seats::Seats;
use crate::{api, guard, page};

/// A server on the loopback address.
pub struct Server {
    listener: TcpListener,
    port: u16,
    token: Token,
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
        let app = App { offer, seats, ratings, lists: Lists::default() };
        Ok(Server { port: listener.local_addr()?.port(), listener, token: Token::new()?, app })
    }

    /// Has the page start in the first of these games, and list them.
    #[must_use]
    pub fn with_games(mut self, games: Option<List>) -> Server {
        self.app.lists.opened = games.map(Arc::new);
        self
    }

    /// The port that it listens on.
    pub const fn port(&self) -> u16 {
        self.port
    }

    /// The page's address, with the token that lets its owner in.
    pub fn address(&self) -> String {
        format!("http://{}:{}/{}/", Ipv4Addr::LOCALHOST, self.port, self.token)
    }

    /// Answers requests until `stop` is requested.
    ///
    /// # Errors
    /// If the system refuses what a server needs.
    pub fn run(self, stop: &Stop) -> io::Result<()> {
        let home = format!("/{}/", self.token);
        let routes = Router::new()
            .nest(&home, page::routes().merge(api::routes()))
            // The page's links are relative, so its address must end in a slash.
            .route(&format!("/{}", self.token), get(Redirect::to(&home)))
            .layer(axum::middleware::from_fn_with_state(self.token, guard::owner_only))
            .with_state(Arc::new(self.app));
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
