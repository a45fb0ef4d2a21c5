//! Both ends of GTP and NBoard: the bytes are read as an engine's answers, and served as commands.

use std::io::Cursor;

use reversi_agents::Random;
use reversi_engine::Agent;
use reversi_host::{fuzzing, serve_gtp, serve_nboard};

pub(crate) fn gtp(bytes: &[u8]) {
    fuzzing::gtp_replies(bytes);
    let mut output = Vec::new();
    serve_gtp(Agent::new(Random::factory()), 1, bytes, &mut output, &|fault| panic!("{fault}"), &|_| ())
        .unwrap();
    // Our client reads as many replies as our server wrote.
    assert_eq!(fuzzing::gtp_replies(&output), str::from_utf8(&output).unwrap().matches("\n\n").count());
}

pub(crate) fn nboard(bytes: &[u8]) {
    fuzzing::is_nboard_output(bytes);
    let mut output = Vec::new();
    assert_eq!(
        serve_nboard(Agent::new(Random::factory()), 1, Cursor::new(bytes.to_vec()), &mut output).unwrap(),
        None
    );
    assert!(fuzzing::is_nboard_output(&output));
}
