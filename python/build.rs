//! Hands maturin the files that the wheel shares with the rest of the repository.

use std::path::Path;
use std::{env, fs, io};

const FILES: [(&str, &str); 3] = [
    ("../crates/host/python/reversi_lab.py", "_agents.py"),
    ("../LICENSE", "LICENSE"),
    ("../crates/report/assets/font/LICENSE", "LICENSE-Arimo"),
];

fn main() -> io::Result<()> {
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    FILES.into_iter().try_for_each(|(source, name)| {
        println!("cargo::rerun-if-changed={source}");
        fs::copy(source, Path::new(&out).join(name)).map(drop)
    })
}
