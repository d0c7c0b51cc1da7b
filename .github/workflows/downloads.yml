# Builds the program for each system, and the site. A tag such as v2.0.0 also publishes them: the programs as a release, and
# the site on GitHub Pages, whose source must be set to GitHub Actions and whose environment must admit such tags.
name: Downloads

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.96.0"

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux, runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { system: windows, runner: ubuntu-24.04, target: x86_64-pc-windows-gnu }
          - { system: macos, runner: macos-15, target: aarch64-apple-darwin }
          - { system: macos, runner: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target ${{ matrix.target }}
      - run: scripts/download ${{ matrix.system }}
      - uses: actions/upload-artifact@v5
        with:
          name: download-${{ matrix.target }}
          path: target/downloads/hedgerow*
          if-no-files-found: error

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: scripts/web
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/web

  release:
    if: github.ref_type == 'tag'
    needs: [program, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: download-*
          merge-multiple: true
      - run: |
          sha256sum hedgerow* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" hedgerow* SHA256SUMS --verify-tag \
            --notes "See the [changelog]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/CHANGELOG.md)."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  pages:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
