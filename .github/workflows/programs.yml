# Builds rift for each system, and publishes them as the release that is named after the version in Cargo.toml.
name: Publish the programs

on: workflow_dispatch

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
          - { name: windows, runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { name: macos-apple, runner: macos-latest, target: aarch64-apple-darwin }
          - { name: macos-intel, runner: macos-latest, target: x86_64-apple-darwin }
          # The program needs a C library as new as the one that it was built with.
          - { name: linux, runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: rift-${{ matrix.name }}
      TARGET: ${{ matrix.target }}
      RUSTUP_TOOLCHAIN: stable
      # Windows then needs no runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
      - run: cargo install --locked --path . --target "$TARGET" --root installed
      - name: Try it on the example set
        if: matrix.name != 'macos-intel'
        run: installed/bin/rift test cards
      - name: Pack it
        run: |
          mkdir "$NAME" packed
          cp installed/bin/* README.md LICENSE-APACHE LICENSE-MIT "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "packed/$NAME.zip" "$NAME"; else tar -czf "packed/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: packed

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Make the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          tar -xzf rift-linux.tar.gz
          version=$(rift-linux/rift --version | cut -d ' ' -f 2)
          sha256sum rift-*.zip rift-*.tar.gz > SHA256SUMS
          gh release create "v$version" --target "$GITHUB_SHA" --title "rift $version" \
            --notes "CHANGELOG.md says what has changed." rift-*.zip rift-*.tar.gz SHA256SUMS
