# shellcheck shell=bash
# The groups that .ci/run runs and the GitHub workflow makes its jobs of. To add one, write:
#
#   group NAME NEED...    # what it needs beyond Node, gcc and git: see install.sh
#   check_NAME() { ...; } # its commands; the first that fails ends it
#
# Two groups run at a time in one checkout, so none may change dist/ or native/. They start in this
# order: `quick` for an early verdict, and then the longest first.

EMSCRIPTEN=(conda:emscripten python3)
ZIG=(pip:zig python3-pip)
MAIN_SUITE=(chromium bsdutils libsimde-dev "${EMSCRIPTEN[@]}")
BROWSERS=(chromium firefox-esr webkit2gtk-driver xvfb npm:test/support/webkit)
SANITIZERS=(clang libclang-rt-14-dev libsimde-dev)

group quick clang clang-format clang-tidy npm:bench npm:tools/typedoc "${MAIN_SUITE[@]}"
check_quick() {
  npm run lint
  npm run typecheck
  npx tsc -p bench
  npm run bench -- --docs --check
  if is_chosen full; then echo "The group full runs the main suite."; else npm test; fi
}

group demo "${BROWSERS[@]}"
check_demo() {
  npm run test:demo
}

group ct clang valgrind bochs bochs-term libsimde-dev "${EMSCRIPTEN[@]}" conda:wabt "${ZIG[@]}" \
  libunicorn-dev binutils-aarch64-linux-gnu
check_ct() {
  npm run test:ct
}

group full "${MAIN_SUITE[@]}"
check_full() {
  npm run build:wasm -- --check
  npm test -- full
}

group proof clang frama-c-base why3 cvc4
check_proof() {
  npm run test:proof
}

group platforms "${BROWSERS[@]}" libjavascriptcoregtk-4.0-bin bsdutils
check_platforms() {
  npm run test:platforms -- --quick
}

group memory "${SANITIZERS[@]}"
check_memory() {
  npm run test:memory
  npm run test:wiping
}

group emulated qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross libstdc++6-arm64-cross \
  llvm-19 npm:bench "${ZIG[@]}"
check_emulated() {
  npm run test:emulated
  npm run bench -- --model
}

group fuzz "${SANITIZERS[@]}"
check_fuzz() {
  npm run test:fuzz
  npm run test:fuzz -- --plant
}

group arithmetic clang z3 libsimde-dev
check_arithmetic() {
  npm run test:arithmetic
}

group mutation z3 libsimde-dev "${EMSCRIPTEN[@]}"
check_mutation() {
  npm run test:mutation -- --every 29
}

group interop default-jdk-headless maven
check_interop() {
  npm run test:interop
}

group tarball "${ZIG[@]}"
check_tarball() {
  # In a copy, since a release replaces the addon that the other groups are testing.
  local copy=$SCRATCH/tarball
  mkdir -p "$copy/.cache"
  git ls-files -z --cached --others --exclude-standard |
    tar -c --null --ignore-failed-read -T - | tar -x -C "$copy"
  ln -s "$PWD"/.cache/zig-[0-9]* "$copy/.cache"
  (cd "$copy" && npm run pack:release)
}

group soak
check_soak() {
  npm run test:soak -- --rounds 100 --keys 48 --signatures 3000
  npm run test:soak -- --plant
}

group examples chromium npm:bench
check_examples() {
  npm run example:server -- test
  npm run example:web -- test
  npm run bench -- --rounds 2 --only 'p-I wasm|ML-DSA-44|Ed25519' --peer 'echo Example,peer,sign,1'
  npm run research -- --quick
}
