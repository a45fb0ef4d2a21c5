//! Runs the target that `--target=NAME` names. libFuzzer leaves flags with two dashes alone.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let name = std::env::args().find_map(|word| Some(word.strip_prefix("--target=")?.to_owned()));
    reversi_fuzz::check(&name.expect("give --target=NAME"), bytes);
});
