# Publishes the static site to GitHub Pages. Set the repository's Pages source to "GitHub Actions" first.
name: Publish the site

on: workflow_dispatch

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown --no-self-update
      - run: npm ci --no-audit --no-fund
        working-directory: crates/workbench
      - run: node crates/workbench/site/build.js target/www
        env:
          RUSTUP_TOOLCHAIN: stable
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/www

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
