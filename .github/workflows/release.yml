name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  application:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Linux that has the wheels: the build runs on it and on later ones.
          - os: ubuntu-22.04
            program: dist/qeeditor/qeeditor
          - os: windows-latest
            program: dist/qeeditor/qeeditor-cli.exe
          - os: macos-15
            program: dist/qeeditor.app/Contents/MacOS/qeeditor
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: astral-sh/setup-uv@v7
      - if: runner.os == 'Linux'
        run: >
          sudo apt-get update && sudo apt-get install -y xvfb xdotool libegl1 libgl1 libdbus-1-3
          libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-randr0
          libxcb-shape0 libxcb-sync1 libxcb-xfixes0 libwayland-client0 libwayland-cursor0
      - if: runner.os == 'Windows'
        run: choco install innosetup --no-progress
      - run: uv sync --no-dev --group freeze
      - run: uv run --no-sync packaging/build.py
      - run: uv run --no-sync packaging/check_program.py ${{ matrix.program }}
      - if: runner.os == 'Linux'
        run: |
          uv run --no-sync packaging/check_wheels.py
          uv run --no-sync packaging/check_install.py
          uv build --wheel
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: dist/qeeditor-*

  draft:
    if: github.ref_type == 'tag'
    needs: application
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
