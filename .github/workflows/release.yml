# For a tag such as v0.1.0: builds each platform, and drafts a GitHub release with one npm tarball that has
# every addon, and an archive of the command for each platform.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # Zig links against glibc 2.17, whatever the runner has.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, glibc: '.2.17', image: 'node:20-bullseye' }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, glibc: '.2.17', image: 'node:20-bullseye' }
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl, image: 'node:20-alpine' }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, image: 'node:20-alpine' }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
          - { os: windows-11-arm, target: aarch64-pc-windows-msvc }
    env:
      TARGET: ${{ matrix.target }}
      SMOKE_TEST: require('assert').match(require('./').compileSfc('<template>{{ a }}</template>').code, /_ctx.a/)
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      # The profile in pgo/ fits this exact version.
      - run: rustup toolchain install 1.95.0 --profile minimal --target "$TARGET" && rustup default 1.95.0
      - if: runner.os == 'Linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild ziglang
          echo "$RUNNER_TEMP/zig/bin" >> "$GITHUB_PATH"
      - run: node scripts/build.mjs --target "$TARGET${{ matrix.glibc }}"
      - name: Compile a component on that system
        if: matrix.image
        run: docker run --rm -v "$PWD:/olivine" -w /olivine ${{ matrix.image }} node -e "$SMOKE_TEST"
      - name: Compile a component
        if: ${{ !matrix.image }}
        run: node -e "$SMOKE_TEST"
      - run: |
          mkdir built && cp dist/*.node built
          tar -czf "built/olivine-$TARGET.tar.gz" -C "target/$TARGET/release" "olivine${{ runner.os == 'Windows' && '.exe' || '' }}"
      - uses: actions/upload-artifact@v4
        with:
          name: built-${{ matrix.target }}
          path: built

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown && rustup default 1.95
      - uses: actions/download-artifact@v4
        with:
          path: built
          merge-multiple: true
      - name: Pack
        run: |
          npm run build:wasm
          mv built/*.node dist
          # It would replace the addon for this platform with one that needs the runner's glibc.
          npm pkg delete scripts.prepare
          npm pack --pack-destination built
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: built
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes built/*
        env:
          GH_TOKEN: ${{ github.token }}
