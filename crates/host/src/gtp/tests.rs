use std::io::{self, BufReader};

use proptest::prelude::*;
use reversi_agents::Minimax;
use reversi_engine::Agent;

use super::reply::{Reply, read_reply};
use super::serve_gtp;
use crate::lines::LONGEST_LINE;
use crate::testing::{noise, seeded};

fn reply(mut bytes: &[u8]) -> io::Result<Reply> {
    read_reply(&mut bytes, |_, _| ())
}

/// The replies to a script, without the empty line that ends each.
fn serve(script: &[u8]) -> Vec<String> {
    let mut output = Vec::new();
    serve_gtp(Agent::new(Minimax::factory()), 1, script, &mut output, &|_| (), &|_| ()).unwrap();
    String::from_utf8(output)
        .unwrap()
        .split_terminator("\n\n")
        .map(|reply| reply.trim_end().to_owned())
        .collect()
}

#[track_caller]
fn converse(exchanges: &[(&str, &str)]) {
    let script: String = exchanges.iter().map(|(command, _)| format!("{command}\n")).collect();
    let replies = serve(script.as_bytes());
    let heard: Vec<_> =
        exchanges.iter().zip(&replies).map(|((command, _), reply)| (*command, reply.as_str())).collect();
    assert_eq!(heard, exchanges);
}

#[test]
fn replies_are_read_in_every_engines_spelling() {
    for text in ["= f5\n\n", "=7 f5\r\n\r\n", "=f5\n\n", "\n=====\nEdax 4\n= f5 \n\n", "=\nf5\n\n"] {
        assert_eq!(reply(text.as_bytes()).unwrap(), Ok("f5".to_owned()), "{text:?}");
    }
    assert_eq!(reply(b"= \n\n").unwrap(), Ok(String::new()));
    assert_eq!(reply(b"? wrong color\n\n").unwrap(), Err("wrong color".to_owned()));
    assert_eq!(reply(b"= f5\n").unwrap_err().kind(), io::ErrorKind::UnexpectedEof);
}

#[test]
fn a_line_or_a_reply_without_end_is_refused() {
    let endless = read_reply(&mut BufReader::new(io::repeat(b'=')), |_, _| ());
    assert_eq!(endless.unwrap_err().to_string(), "a line is longer than 64 KiB");
    let long = reply("= a\n".repeat(LONGEST_LINE).as_bytes());
    assert_eq!(long.unwrap_err().to_string(), "a reply is longer than 64 KiB");
    for extra in [1, 2, LONGEST_LINE] {
        let script = format!("{}\nprotocol_version\n", "x".repeat(LONGEST_LINE + extra));
        assert_eq!(serve(script.as_bytes()), ["? a line is longer than 64 KiB", "= 2"]);
    }
}

#[test]
fn the_server_keeps_the_rules() {
    converse(&[
        ("\n# nothing\n7 protocol_version # two", "=7 2"),
        ("known_command genmove", "= true"),
        ("8 frobnicate", "?8 unknown command"),
        ("boardsize 7", "? unacceptable size"),
        ("boardsize eight", "? syntax error"),
        ("undo", "? cannot undo"),
        ("play white f5", "? illegal move"),
        ("play black d4", "? illegal move"),
        ("play black pass", "? illegal move"),
        ("play black z0", "? syntax error"),
        ("genmove white", "? wrong color"),
        ("play B F5\r", "="),
        ("final_score", "? cannot score"),
        ("undo", "="),
        ("boardsize 10", "="),
        ("play black e4", "="),
        ("reversi-setup_board -OX- ---- ---- XO-- X", "="),
        ("play black a1", "="),
        ("genmove white", "= pass"),
        ("play white pass", "="),
        ("reg_genmove black", "= c4"),
        ("showboard", "= Black to move\n   a b c d\n 1 X X X -\n 2 - - - -\n 3 - - - -\n 4 X O - -"),
        ("genmove black", "= c4"),
        ("genmove black", "= pass"),
        ("final_score", "= B+16"),
    ]);
    assert_eq!(serve(b"quit\nname\n"), ["="]);
}

#[test]
fn undo_takes_back_a_pass_that_was_played() {
    let stuck = "play b d3\nplay w c3\nplay b b3\nplay w b2\nplay b f5\nplay w a3\nplay b a1\nplay w c1\n";
    for (commands, is_c1_free) in [
        ("play b pass\nundo", false),
        ("genmove b\nundo", false),
        ("play b pass\nundo\nundo", true),
        ("reg_genmove b\nundo", true),
        ("play w e3\nundo\nundo", true),
    ] {
        let replies = serve(format!("{stuck}{commands}\nplay w c1\n").as_bytes());
        assert_eq!(replies.last().unwrap() == "=", is_c1_free, "{commands}: {replies:?}");
    }
}

#[test]
fn an_agent_that_ignores_its_clock_still_moves() {
    let slow = Agent::from_fn("slow", |turn| {
        std::thread::sleep(turn.time().limit().unwrap_or_default() * 2);
        turn.random_move()
    });
    let mut output = Vec::new();
    serve_gtp(slow, 1, &b"time_left b 0 0\ngenmove b\n"[..], &mut output, &|_| (), &|_| ()).unwrap();
    assert!(!output.contains(&b'?'), "{}", String::from_utf8_lossy(&output));
}

#[test]
fn the_server_takes_any_clock() {
    for clock in [
        "time_settings 0 1 0",
        "time_settings 0 0.02 1",
        "time_left b 0.5 0",
        "time_left b 0 0",
        "time_left b 0 1",
    ] {
        let replies = serve(format!("{clock}\ngenmove b\n").as_bytes());
        assert!(replies[0] == "=" && replies[1].starts_with("= "), "{clock}: {replies:?}");
    }
    converse(&[("time_settings -1 0 0", "? syntax error"), ("time_left b 1e300 0", "? syntax error")]);
}

const WORDS: &[&str] = &[
    "=",
    "?",
    "12",
    "#",
    "\nplay b ",
    "\nplay w ",
    "\ngenmove b\n",
    "\ngenmove w\n",
    "\nboardsize ",
    "\nundo\n",
    "4",
    "16",
    "-1",
    "\nshowboard\n",
    "\nfinal_score\n",
    "\nreversi-setup_board ",
    "\nreversi-seed ",
    "-OX-",
    "X",
    "f5",
    "f6",
    "pass",
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_bytes_are_a_reply_or_an_early_end(bytes in noise(WORDS)) {
        match reply(&bytes) {
            Ok(Ok(text) | Err(text)) => prop_assert!(!text.contains("\n\n") && text == text.trim()),
            Err(error) => prop_assert_eq!(error.kind(), io::ErrorKind::UnexpectedEof),
        }
    }

    #[test]
    fn the_server_answers_any_bytes_in_form_and_carries_on(mut bytes in noise(WORDS)) {
        bytes.extend(b"\n99 protocol_version\n");
        let replies = serve(&bytes);
        prop_assert!(replies.iter().all(|reply| reply.starts_with(['=', '?'])), "{replies:?}");
        prop_assert_eq!(replies.last().unwrap(), "=99 2");
    }
}
