# What the scripts in this folder share. Each sources it, and then stands at the top of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

step() { printf '\n== %s (%ss)\n' "$1" "$SECONDS"; }

# Installs those of some Debian packages that are missing.
install_packages() {
    ! dpkg --status "$@" >/dev/null 2>&1 || return 0
    local sudo=(sudo)
    [ "$(id -u)" -ne 0 ] || sudo=()
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

# `set_for_target TARGET KEY VALUE` sets what Cargo's configuration calls target.TARGET.KEY.
set_for_target() { export "CARGO_TARGET_$(tr 'a-z-' 'A-Z_' <<<"$1")_$2=$3"; }

# `add_target TARGET check|build` gets the standard library of another system, fit to check against or to link.
# Rustup has it. A machine with micromamba may not reach rustup's server, and compiles it from conda-forge's source.
add_target() {
    local target=$1 command=$2
    command -v micromamba >/dev/null || { rustup target add "$target"; return; }
    local home=${REVERSI_SYSROOTS:-$PWD/target/sysroots}
    local libraries=$home/$command/lib/rustlib/$target/lib
    local version
    version=$(rustc -V | cut -d' ' -f2)
    if [ -d "$libraries" ]; then
        :
    elif [ "$target" = x86_64-pc-windows-msvc ]; then
        # The one other system for which conda-forge has it ready.
        micromamba create -qy --no-deps -p "$home/$target" -c conda-forge "rust-std-$target=$version"
        mkdir -p "$home/$command/lib/rustlib"
        mv "$home/$target/lib/rustlib/$target" "$home/$command/lib/rustlib"
    else
        [ -d "$home/source" ] ||
            micromamba create -qy --no-deps -p "$home/source" -c conda-forge "rust-src=$version"
        # Cargo builds the standard library only on behalf of some crate, so here is an empty one.
        mkdir -p "$home/empty/src" "$libraries.new"
        printf '[package]\nname = "empty"\nedition = "2024"\n[workspace]\n' >"$home/empty/Cargo.toml"
        : >"$home/empty/src/lib.rs"
        RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$home/source/lib/rustlib/src/rust/library \
            cargo "$command" --quiet --release -Zbuild-std=std,panic_unwind,test --target "$target" \
            --manifest-path "$home/empty/Cargo.toml" --target-dir "$home/$command-work"
        cp "$home/$command-work/$target/release/deps/"lib*.r* "$libraries.new"
        mv "$libraries.new" "$libraries"
    fi
    set_for_target "$target" RUSTFLAGS "--sysroot=$home/$command"
}
