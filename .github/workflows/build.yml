name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.system }} on ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
          - { system: macos, runner: macos-15-intel }
          # The bundle runs only where the system's C library is at least as new as the builder's.
          - { system: linux, runner: ubuntu-22.04 }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Test
        run: python scripts/test -q
      - name: Package
        if: ${{ !cancelled() }}
        run: python scripts/package ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: SlopeLab-${{ matrix.runner }}
          path: dist/
          if-no-files-found: error
