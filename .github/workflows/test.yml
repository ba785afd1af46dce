name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Lint, types and the whole suite, then Windows under Wine.
  everything:
    runs-on: ubuntu-24.04
    container:
      image: debian:bookworm
      options: --security-opt seccomp=unconfined # for setarch in .ci/windows
    timeout-minutes: 60
    steps:
      - run: >-
          apt-get update -qq &&
          apt-get install -y -qq bzip2 ca-certificates curl git python3-dev python3-venv
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: dtolnay/rust-toolchain@stable # Debian's is too old for the tests' programs
      - run: .ci/run

  # The wheel, with each system's own compiler: GCC, Apple's clang and MinGW.
  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq clang libc++-dev libc++abi-dev
      - name: Install the wheel, and remove the source so that the tests cannot use it
        run: |
          python -m pip wheel --no-deps --wheel-dir dist .
          python -m pip install dist/*.whl pytest
          rm -r fuzz solvers generators duipai_pytest.py
      - run: python -m pytest tests/platforms
      - run: python -m fuzz --seeds 1-400 --walk 12
