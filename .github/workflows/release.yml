name: Release

on:
  workflow_dispatch:
    inputs:
      dry-run:
        description: Check and pack everything, and publish nothing
        type: boolean
        default: true

permissions:
  contents: read

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: bash .ci/run
      - run: npm run -s check:packages
      - run: npm run -s release -- --dry-run
      - if: ${{ !inputs.dry-run }}
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          npm run -s release
