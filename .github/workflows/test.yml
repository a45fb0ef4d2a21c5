name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The README's two commands, on the systems that students own.
  laptop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: cargo play --locked
      - run: cargo run --release --locked -- verify --strict
      - run: cargo test --locked --no-fail-fast
      - name: Build and check each scaffold with the system's own compiler
        shell: bash
        run: |
          for language in rust c cpp python; do
            target/release/reversi plugin new "target/my agents/$language" --lang "$language"
            target/release/reversi plugin build "target/my agents/$language"
            target/release/reversi plugin check "target/my agents/$language" --sizes 4,8
          done

  checks:
    strategy:
      fail-fast: false
      matrix:
        script: [run, install]
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: rustup component add clippy rustfmt
      - run: .ci/${{ matrix.script }}
