# On a tag such as v0.4.0, builds an archive for each system and puts them in a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # An older Debian, since the program needs a C library at least as new as the one that built it.
          - { os: ubuntu-latest, container: "rust:bookworm" }
          - { os: macos-latest, container: "" }
          - { os: windows-latest, container: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal
          rustup default stable
      - name: Build the archive, and try it
        run: .ci/checks/archive archives
      - name: Hold the version against the tag
        run: ls archives/dogfight-"${GITHUB_REF_NAME#v}"-*
      - uses: actions/upload-artifact@v6
        with:
          name: archive-${{ matrix.os }}
          path: archives
          retention-days: 1

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: archive-*
          merge-multiple: true
      - name: Make a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum dogfight-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "dogfight ${GITHUB_REF_NAME#v}" \
            --notes "Unpack the archive for your system. docs/installing.md in it says what to do next." \
            dogfight-* SHA256SUMS
