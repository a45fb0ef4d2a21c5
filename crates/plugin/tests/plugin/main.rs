//! The headers compile cleanly, and the Rust side of the ABI is laid out as they say.

#![cfg(unix)]

mod growth;

use std::io::Write;
use std::mem::offset_of;
use std::process::{Command, Stdio};

use reversi_plugin::{OptionKind, Size, abi};

fn compile(compiler: &str, flags: &str, source: &str) {
    let mut child = Command::new(compiler)
        .args(flags.split(' '))
        .args([
            "-fsyntax-only",
            "-Wall",
            "-Wextra",
            "-Wpedantic",
            "-Wconversion",
            "-Werror",
            "-Iinclude",
            "-",
        ])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

macro_rules! layouts {
    ($($c:ident = $rust:path { $($field:ident)* })*) => {
        [$(
            format!("sizeof({}) == {}", stringify!($c), size_of::<$rust>()),
            $(format!("offsetof({}, {}) == {}", stringify!($c), stringify!($field), offset_of!($rust, $field)),)*
        )*]
    };
}

#[test]
#[ignore = "needs C and C++ compilers"]
fn the_header_and_the_rust_structs_agree_in_c_and_in_cpp() {
    use abi::*;
    let facts = layouts! {
        ReversiPosition = Position { discs size to_move }
        ReversiMove = Move { side square }
        ReversiThought = Thought { struct_size flags score nodes depth line_length line }
        ReversiHost = Host { struct_size context explain report should_stop is_cancelled legal_moves flips play }
        ReversiValue = Value { text number integer given }
        ReversiSetup = Setup { struct_size value_count values agent host }
        ReversiGame = Game { struct_size size side seed host }
        ReversiTurn = Turn {
            struct_size move_count moves move_set position start history history_length
            time_kind time_limit_ns increment_ns budget_ns seed random_state host
        }
        ReversiOption = AgentOption { struct_size kind name help default_text allowed }
        ReversiAgent = Agent { struct_size sizes name summary options option_count data choose create new_game destroy guess }
        MastermindClue = mastermind::Clue { guess hint }
        MastermindTurn = mastermind::Turn {
            struct_size length first_symbol symbol_count flags clue_count candidate_count code_count
            clues candidates codes random_state score make_code host
        }
        ReversiPlugin = Plugin { struct_size abi_version agents agent_count }
    };
    let mut source = "#include \"mastermind_plugin.h\"\n".to_owned();
    for (number, fact) in facts.iter().enumerate() {
        source += &format!("typedef char fact_{number}[{fact} ? 1 : -1];\n");
    }
    compile("cc", "-xc -std=c99", &source);
    compile("c++", "-xc++ -std=c++11", &source);
}

#[test]
#[ignore = "needs C and C++ compilers"]
fn the_cpp_layer_compiles_without_warnings() {
    let source = r#"
        #include "mastermind_plugin.hpp"
        struct Lowest { mastermind::Code guess(mastermind::Turn &turn) { return turn.candidates()[0]; } };
        const ReversiAgent lowest = mastermind::solver<Lowest>("lowest", "");
        struct First { reversi::Square choose(reversi::Turn &turn) { return turn.legal_moves()[0]; } };
        struct Told : First { void new_game(const ReversiGame &) {} };
        static_assert(reversi::detail::HasNewGame<Told>::value && !reversi::detail::HasNewGame<First>::value);
        REVERSI_PLUGIN(reversi::agent<First>("first", ""), reversi::agent<Told>("told", "", {}, REVERSI_SIZE(8)))
    "#;
    compile("c++", "-xc++ -std=c++17", source);
}

#[test]
fn options_and_sizes_survive_their_declaration() {
    let kinds = [
        OptionKind::Integer(i64::MIN..=-1),
        OptionKind::Number(-0.5..=f64::INFINITY),
        OptionKind::Boolean,
        OptionKind::Choice(vec!["a".into(), "b c".into()]),
        OptionKind::Duration,
        OptionKind::Path,
        OptionKind::Text,
    ];
    for kind in kinds {
        let (number, allowed) = abi::declaration(&kind);
        assert_eq!(abi::option_kind(number, &allowed), Ok(kind));
    }
    for (number, allowed) in [(0, ""), (0, "2..1"), (0, "0.5..1"), (1, "NaN..1"), (3, "a||b"), (7, "")] {
        assert!(abi::option_kind(number, allowed).is_err(), "{number} {allowed}");
    }
    assert_eq!(abi::sizes(abi::size_bits(&Size::ALL[1..3])).unwrap(), Size::ALL[1..3]);
    assert_eq!(abi::sizes(0).unwrap(), Size::ALL);
    assert_eq!(abi::sizes(8), None);
}
