//! A Reversi board in the browser.
