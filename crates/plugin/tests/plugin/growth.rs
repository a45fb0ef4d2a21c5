//! The SDKs under a host whose structs are smaller or larger than theirs.

use std::cell::Cell;
use std::mem::offset_of;
use std::ptr;

use reversi_plugin::abi::{self, Growing};
use reversi_plugin::{Player, PlayerError, Position, Size, Square, Thought, Turn};

/// Reports, and plays the move whose place in the list is the seed.
struct BySeed;

impl Player for BySeed {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        turn.report(Thought::default());
        Ok(turn.legal_moves().iter().nth(turn.seed() as usize).ok_or("no such move")?)
    }
}

reversi_plugin::export!("by-seed" => BySeed);

unsafe extern "C" fn count_report(host: *const abi::Host, _: *const abi::Thought) {
    // SAFETY: the context is the counter of `ask`.
    unsafe { &*(*host).context.cast::<Cell<u32>>() }.update(|count| count + 1);
}

/// A struct with room behind it.
#[repr(C)]
struct Grown<T>(T, [u64; 4]);

/// The square that is chosen with the seed 3, and the number of reports that the host hears.
fn ask(turn_size: usize, host_size: usize) -> (String, u32) {
    let (reports, start) = (Cell::new(0_u32), Position::start(Size::STANDARD));
    // SAFETY: the calls keep the header's promises, and every size lies within its `Grown`.
    unsafe {
        let agent = *(*reversi_plugin_v1()).agents;
        let host = abi::Host {
            struct_size: host_size as u32,
            context: ptr::from_ref(&reports).cast(),
            report: Some(count_report),
            ..*abi::read(ptr::null())
        };
        let host = Grown(host, [u64::MAX; 4]);
        let host = ptr::from_ref(&host).cast();
        let setup =
            abi::Setup { struct_size: abi::Setup::SIZE, value_count: 0, values: ptr::null(), agent, host };
        let mut player = ptr::null_mut();
        assert_eq!((*agent).create.unwrap()(&setup, &mut player), abi::OK);
        let turn = abi::Turn {
            struct_size: turn_size as u32,
            move_set: start.legal_moves().words(),
            position: abi::Position::new(&start),
            start: abi::Position::new(&start),
            seed: 3,
            host,
            ..*abi::read(ptr::null())
        };
        let answer = (*agent).choose.unwrap()(player, ptr::from_mut(&mut Grown(turn, [u64::MAX; 4])).cast());
        (*agent).destroy.unwrap()(player);
        (Square::from_index(answer.try_into().unwrap()).to_string(), reports.get())
    }
}

#[test]
fn the_rust_sdk_reads_only_what_the_host_has() {
    let (turn, host) = (size_of::<abi::Turn>(), size_of::<abi::Host>());
    let [first, last] = ["d3", "e6"].map(|name| name.parse::<Square>().unwrap().to_string());
    assert_eq!(ask(turn, host), (last.clone(), 1));
    assert_eq!(ask(turn + 32, host + 32), (last.clone(), 1));
    assert_eq!(ask(turn, offset_of!(abi::Host, report)), (last.clone(), 0));
    assert_eq!(ask(turn, offset_of!(abi::Host, report) + 4), (last, 0));
    assert_eq!(ask(offset_of!(abi::Turn, seed), host), (first, 0));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_cpp_layer_reads_only_what_the_host_has() {
    let program = format!("{}/growth", env!("CARGO_TARGET_TMPDIR"));
    let built = std::process::Command::new("c++")
        .args(["-std=c++17", "-Iinclude", "tests/plugin/growth.cpp", "-o", &program])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .status();
    assert!(built.unwrap().success());
    let output = std::process::Command::new(program).output().unwrap();
    let expected = "13 1\n13 1\n13 0\n10 0\n-2 1 it threw an exception: the host lacks a function";
    assert!(output.stdout.starts_with(expected.as_bytes()), "{output:?}");
}
