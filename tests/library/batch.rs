use reversi_lab::expert::{Expert, Limits};
use reversi_lab::{
    Batch, ErrorKind, GameRecord, IllegalAction, Position, Seat, Side, Size, Square, Stop, write_observation,
};

use super::agent;

fn square(action: u8, size: Size) -> Square {
    size.squares().iter().nth(action.into()).unwrap()
}

fn planes(position: &Position) -> Vec<u8> {
    let plane =
        |side: Side| position.size().squares().iter().map(move |at| u8::from(position.at(at) == Some(side)));
    plane(position.to_move()).chain(plane(position.to_move().opponent())).collect()
}

/// Starts from bytes that are neither 0 nor 1, so that a gap shows.
fn written(length: usize, write: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let mut out = vec![9; length];
    write(&mut out);
    out
}

#[test]
fn every_size_agrees_with_single_games() {
    // One whole vector of boards, and a rest.
    const GAMES: usize = 9;
    for size in Size::ALL {
        let mut batch = Batch::new(GAMES, size, 1).unwrap();
        let (mut records, mut ended) = (vec![GameRecord::new(size); GAMES], 0);
        for _ in 0..size.cells() + 5 {
            let expected = records.iter().flat_map(|game| planes(game.position()));
            assert!(expected.eq(written(GAMES * 2 * size.cells(), |out| batch.write_observations(out))));
            let legal = records
                .iter()
                .flat_map(|game| size.squares().iter().map(|at| game.legal_moves().contains(at)));
            assert!(legal.map(u8::from).eq(written(GAMES * size.cells(), |out| batch.write_legal(out))));
            assert_eq!(batch.referee(GAMES - 1).record(), &records[GAMES - 1]);

            let actions = batch.random_actions();
            let step = batch.step(&actions).unwrap();
            for (index, game) in records.iter_mut().enumerate() {
                let mover = game.position().to_move();
                game.play(square(actions[index], size)).unwrap();
                let reward = game.winner().map_or(0, |winner| if winner == mover { 1 } else { -1 });
                assert_eq!((step.reward[index], step.done[index]), (reward, game.is_over()));
                if game.is_over() {
                    (*game, ended) = (GameRecord::new(size), ended + 1);
                }
                assert_eq!(batch.position(index), *game.position());
            }
        }
        assert!(ended >= GAMES);
    }
}

#[test]
fn every_kernel_writes_the_same_observation() {
    for size in Size::ALL {
        let mut batch = Batch::new(1, size, 2).unwrap();
        for _ in 0..size.cells() - 10 {
            batch.step(&batch.random_actions()).unwrap();
        }
        for kernel in reversi_lab::engine::bitboard::Kernel::available() {
            let position = batch.position(0).with_kernel(kernel).unwrap();
            assert_eq!(written(2 * size.cells(), |out| write_observation(&position, out)), planes(&position));
        }
    }
}

#[test]
fn a_refused_step_names_its_game_and_changes_nothing() {
    // 16 would be the cell of a legal square if it wrapped around to 0.
    let mut batch = Batch::new(2, Size::ALL[0], 0).unwrap();
    batch.step(&[1, 1]).unwrap();
    for wrong in [3, 5, 16, 256, -1] {
        let error = batch.step(&[0, wrong]).unwrap_err();
        assert_eq!(
            (error.kind(), error.cause().map(|illegal: &IllegalAction| illegal.game)),
            (ErrorKind::Invalid, Some(1))
        );
        assert_eq!(batch.referee(0).record().transcript(), "b1");
    }
    assert!(batch.step(&[0]).unwrap_err().to_string().contains("1 action for 2 games"));
    assert!(Batch::new(0, Size::STANDARD, 0).is_err());
}

#[test]
fn agents_and_experts_answer_for_every_game_until_they_are_stopped() {
    let (batch, stop) = (Batch::new(3, Size::ALL[0], 0).unwrap(), Stop::new());
    let (mut seat, mut experts) = (Seat::new(agent("greedy-flip")), [Expert::new(), Expert::new()]);
    let actions = batch.agent_actions(&mut seat, &stop).unwrap();
    let values = batch.action_values(&mut experts, Limits::default(), &stop).unwrap();
    for (row, action) in values.chunks(16).zip(actions) {
        assert_eq!(
            (row[usize::from(action)], row.iter().filter(|value| value.is_nan()).count()),
            (-10.0, 12)
        );
    }
    stop.request();
    assert_eq!(batch.agent_actions(&mut seat, &stop).unwrap_err().kind(), ErrorKind::Stopped);
    assert_eq!(
        batch.action_values(&mut experts, Limits::default(), &stop).unwrap_err().kind(),
        ErrorKind::Stopped
    );
}
