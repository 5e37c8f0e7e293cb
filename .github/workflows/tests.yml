name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      # The pinned instruction counts and sizes are this compiler's.
      RUSTUP_TOOLCHAIN: 1.95.0
      # The sandbox's tests then fail where they would be skipped.
      SIDESTEP_REQUIRE_BUBBLEWRAP: 1
    steps:
      - uses: actions/checkout@v5
        with:
          # The release that today's code must stay compatible with is in the history.
          fetch-depth: 0
      - name: Install Rust
        run: >-
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          --target x86_64-pc-windows-msvc,aarch64-apple-darwin
      - name: Let bubblewrap make user namespaces, which Ubuntu's AppArmor forbids
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: tests/run
      - run: tests/check-other-systems
