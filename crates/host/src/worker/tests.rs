use std::{io, time::Duration};

use proptest::prelude::*;
use reversi_agents::Minimax;
use reversi_engine::{
    FaultKind, GameInfo, GameRecord, Options, PlayerError, PlayerFactory, Side, Size, Thought, TimeControl,
    Turn,
};
use reversi_mastermind::{Clue, Code, Hint, Knowledge, Rules};

use super::frame::{Frame, LARGEST};
use super::mastermind::{self, Question};
use super::reply::Reply;
use super::request::{self, Request};
use super::round_trip::check;
use crate::game::{Declared, Game};
use crate::remote::Choice;
use crate::testing::seeded;

fn sent(frame: &mut Frame) -> Vec<u8> {
    let mut bytes = Vec::new();
    frame.send(&mut bytes).unwrap();
    bytes
}

fn replies() -> Vec<Reply> {
    let square = "p16".parse().unwrap();
    let mut thought = Thought::default();
    (thought.score, thought.nodes, thought.exact, thought.line) =
        (Some(-0.5), Some(u64::MAX), true, vec![square; 2]);
    vec![
        Reply::Agents(
            reversi_agents::factories()
                .iter()
                .zip(Game::BOTH.into_iter().cycle())
                .map(|(factory, game)| Declared { game, info: factory.info().clone() })
                .collect(),
        ),
        Reply::Guess(Code::new(&[10, 1, 1]).unwrap()),
        Reply::WantsPage { of_candidates: true, number: 3000 },
        Reply::Done,
        Reply::Opened(reversi_engine::OpenedFile { path: "/a/é.bin".into(), is_output: true }),
        Reply::Report(thought.clone()),
        Reply::Move(Choice { square, thought: None }),
        Reply::Move(Choice { square, thought: Some(thought) }),
        Reply::Failed(PlayerError::with_kind(FaultKind::Crash, "é\nand more")),
    ]
}

fn requests() -> Vec<(Vec<u8>, Request<'static>)> {
    let (mut frame, mut options) = (Frame::default(), Options::new(Minimax::factory().info()));
    options.set("depth", "3").unwrap();
    let info = GameInfo::new(Size::ALL[6], Side::White, u64::MAX);
    let game = GameRecord::from_transcript(Size::STANDARD, "d3c3b3b2f5a3a1c1e3").unwrap();
    let time = TimeControl::Clock { remaining: Duration::from_secs(9), increment: Duration::from_nanos(1) };
    let turn =
        Turn::new(game.position(), 5).unwrap().with_history(game.start(), game.moves()).with_time(time);
    let (position, start, history) = (*game.position(), *game.start(), game.moves().to_vec());
    let rules = Rules::classic(2, 10).unwrap();
    let clue = Clue { guess: rules.parse("10").unwrap(), hint: Hint::new(0, 1) };
    let knowledge = Knowledge::new(rules).after(clue).unwrap();
    vec![
        (
            sent(mastermind::question(&mut frame, &knowledge, 7)),
            Request::Guess(Question { rules, clues: vec![clue], seed: 7 }),
        ),
        (
            sent(request::create(&mut frame, "x", &options)),
            Request::Create { agent: "x", options: vec![("depth", "3")] },
        ),
        (sent(request::new_game(&mut frame, &info)), Request::NewGame(info)),
        (
            sent(request::choose(&mut frame, &turn)),
            Request::Choose { position, start, history, seed: 5, time, is_observed: false },
        ),
    ]
}

#[test]
fn every_message_arrives_as_it_was_sent() {
    let mut frame = Frame::default();
    for reply in replies() {
        let bytes = sent(reply.write(&mut frame));
        assert_eq!(Reply::read(frame.receive(&mut &bytes[..]).unwrap()).unwrap(), reply);
    }
    for (bytes, request) in requests() {
        assert_eq!(Request::read(frame.receive(&mut &bytes[..]).unwrap()).unwrap(), request);
    }
}

#[test]
fn a_failure_keeps_no_space_that_a_control_character_hid() {
    check(b"F\0\x03\0\0\0[\t\0");
}

#[test]
fn a_frame_over_the_limit_is_neither_sent_nor_awaited() {
    let mut frame = Frame::default();
    assert!(frame.begin(0).text(&"x".repeat(LARGEST)).send(&mut io::sink()).is_err());
    let length = (LARGEST as u32 + 1).to_le_bytes();
    assert_eq!(frame.receive(&mut &length[..]).err().unwrap().kind(), io::ErrorKind::InvalidData);
}

fn bodies() -> Vec<Vec<u8>> {
    let replies = replies().into_iter().map(|reply| sent(reply.write(&mut Frame::default())));
    replies.chain(requests().into_iter().map(|(bytes, _)| bytes)).map(|bytes| bytes[4..].to_vec()).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn arbitrary_bytes_are_a_message_or_an_error(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        check(&bytes);
        let fits = bytes.split_first_chunk().is_some_and(|(length, rest)| u32::from_le_bytes(*length) as usize <= rest.len());
        prop_assert_eq!(Frame::default().receive(&mut &bytes[..]).is_ok(), fits);
    }

    #[test]
    fn damaged_messages_are_a_message_or_an_error(
        mut body in prop::sample::select(bodies()),
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
        cut in any::<prop::sample::Index>(),
    ) {
        changes.iter().for_each(|(place, byte)| *place.get_mut(&mut body) = *byte);
        check(&body);
        check(&body[..cut.index(body.len())]);
    }
}
