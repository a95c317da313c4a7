#!/usr/bin/env bash
# Builds, serves, tests and benchmarks Unspiral. Needs Rust 1.100 from rustup, Node.js 26 and, to test, Python 3.11; installs the rest.
set -euo pipefail
cd "$(dirname "$0")"

readonly TARGET=wasm32-unknown-unknown GENERATED=www/generated
export PATH="$PWD/node_modules/.bin:$PATH"

need() {
  command -v "$1" >/dev/null || { echo "build.sh needs $1: see $2" >&2; exit 1; }
}

# Installs a folder's npm packages, unless they are newer than its lock file.
install_packages() {
  [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] ||
    npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund
}

install_from_debian() {
  [ "$(id -u)" = 0 ] && [ -f /etc/debian_version ] && apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# Sets FIREFOX_BIN if it can. Without it, the one Firefox test is skipped, or in CI fails.
find_firefox() {
  FIREFOX_BIN=${FIREFOX_BIN:-$(command -v firefox-esr || command -v firefox || true)}
  if [ -z "$FIREFOX_BIN" ] && install_from_debian firefox-esr; then
    FIREFOX_BIN=$(command -v firefox-esr)
  fi
  export FIREFOX_BIN
}

# Likewise for WEBKIT_BIN, which is WebKitGTK's MiniBrowser.
find_webkit() {
  { command -v WebKitWebDriver && command -v xvfb-run; } >/dev/null ||
    install_from_debian webkit2gtk-driver xvfb xauth || return 0
  WEBKIT_BIN=${WEBKIT_BIN:-$(find /usr/lib /usr/libexec -name MiniBrowser -print -quit 2>/dev/null || true)}
  export WEBKIT_BIN
}

# Sets CHROME_BIN, unless Playwright's own browser is to be used.
find_browser() {
  [ -n "${CHROME_BIN:-}" ] && return
  for name in chromium chromium-browser google-chrome google-chrome-stable; do
    if CHROME_BIN=$(command -v "$name"); then
      export CHROME_BIN
      return
    fi
  done
  if install_from_debian chromium fonts-dejavu-core; then
    CHROME_BIN=$(command -v chromium)
    export CHROME_BIN
  else
    playwright install chromium
  fi
}

# Sets PYTHON to an environment in .venv with PyTorch, JupyterLab and the linters, unless it names one already.
find_python() {
  [ -n "${PYTHON:-}" ] && return
  export PYTHON=$PWD/.venv/bin/python
  [ .venv/installed -nt tests/requirements.txt ] && return
  rm -rf .venv
  # On Linux, PyPI's PyTorch brings gigabytes of CUDA libraries, and conda-forge's does not.
  if command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$PWD/.venv" --channel conda-forge python=3.11 pip pytorch-cpu
  else
    need python3 https://www.python.org
    python3 -m venv .venv
    "$PYTHON" -m pip install --quiet torch
  fi
  "$PYTHON" -m pip install --quiet --requirement tests/requirements.txt
  touch .venv/installed
}

# Compiles a crate to WebAssembly, with its bindings, as www/generated/NAME.
compile() {
  local crate=$1 name=$2
  # Panic messages name source files, but should not say where those lay on this machine.
  local remap="target.$TARGET.rustflags = ['--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo']"
  cargo rustc --config "$remap" --locked --release --target "$TARGET" --lib --crate-type cdylib -p "unspiral-$crate" "${@:3}"
  local module="${CARGO_TARGET_DIR:-target}/$TARGET/release/unspiral_$crate.wasm"
  if [ ! "$GENERATED/$name.wasm" -nt "$module" ]; then
    cargo run --quiet --locked --profile tool -p unspiral-bindgen -- "$module" "$GENERATED" "$name"
    wasm-opt -O1 --strip-debug "$GENERATED/${name}_bg.wasm" -o "$GENERATED/$name.wasm"
  fi
}

build() {
  need rustup https://rustup.rs
  need node https://nodejs.org
  rustup target list --installed | grep -x "$TARGET" >/dev/null || rustup target add "$TARGET"
  install_packages .
  compile wasm unspiral
  compile reader reader --features bindings
  node bin/bundle.js
}

check() {
  rustup component add clippy rustfmt 2>/dev/null || cargo clippy --version
  cargo fmt --check
  cargo fmt --check --manifest-path tests/fuzz/Cargo.toml
  cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
  cargo clippy --locked --manifest-path tests/fuzz/Cargo.toml --no-default-features -- -D warnings
  biome ci .
  cargo run --quiet --locked -p unspiral-app --example types >"$GENERATED/types.d.ts"
  tsc
  "$PYTHON" -m ruff format --check
  "$PYTHON" -m ruff check
  "$PYTHON" -m mypy
}

case "${1:-build}" in
  build)
    build
    ;;
  serve)
    build
    exec node bin/serve.js
    ;;
  test)
    build
    find_python
    check
    cargo test --locked --workspace --exclude unspiral-wasm --exclude unspiral-bindgen
    install_packages tests
    find_browser
    find_firefox
    find_webkit
    playwright test --config tests/playwright.config.js
    ;;
  bench)
    build
    install_packages tests/bench
    find_python
    find_browser
    node tests/bench/run.js "${@:2}"
    ;;
  *)
    echo "usage: ./build.sh [build | serve | test | bench]" >&2
    exit 2
    ;;
esac
