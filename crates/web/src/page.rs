//! The page's files, which are part of the program.

use std::sync::Arc;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

use crate::app::App;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";

const FILES: [(&str, &str, &str); 23] = [
    ("/", "text/html; charset=utf-8", include_str!("../assets/index.html")),
    ("/icon.svg", "image/svg+xml", include_str!("../assets/icon.svg")),
    ("/page.css", STYLE, include_str!("../assets/page.css")),
    ("/board.css", STYLE, reversi_report::BOARD_STYLE),
    ("/board.js", SCRIPT, reversi_report::BOARD_SCRIPT),
    ("/api.js", SCRIPT, include_str!("../assets/api.js")),
    ("/controls.js", SCRIPT, include_str!("../assets/controls.js")),
    ("/dom.js", SCRIPT, include_str!("../assets/dom.js")),
    ("/editor.js", SCRIPT, include_str!("../assets/editor.js")),
    ("/files.js", SCRIPT, include_str!("../assets/files.js")),
    ("/graph.js", SCRIPT, include_str!("../assets/graph.js")),
    ("/lists.js", SCRIPT, include_str!("../assets/lists.js")),
    ("/match.js", SCRIPT, include_str!("../assets/match.js")),
    ("/moves.js", SCRIPT, include_str!("../assets/moves.js")),
    ("/opinions.js", SCRIPT, include_str!("../assets/opinions.js")),
    ("/page.js", SCRIPT, include_str!("../assets/page.js")),
    ("/search.js", SCRIPT, include_str!("../assets/search.js")),
    ("/session.js", SCRIPT, include_str!("../assets/session.js")),
    ("/shelf.js", SCRIPT, include_str!("../assets/shelf.js")),
    ("/stored.js", SCRIPT, include_str!("../assets/stored.js")),
    ("/study.js", SCRIPT, include_str!("../assets/study.js")),
    ("/view.js", SCRIPT, include_str!("../assets/view.js")),
    ("/words.js", SCRIPT, include_str!("../assets/words.js")),
];

pub(crate) fn routes() -> Router<Arc<App>> {
    FILES.into_iter().fold(Router::new(), |routes, (path, kind, text)| {
        routes.route(path, get(move || async move { ([(CONTENT_TYPE, kind)], text) }))
    })
}
