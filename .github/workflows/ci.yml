name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/cache@v4
        with:
          path: ~/.cache/statewalk
          key: tools-${{ runner.os }}-${{ hashFiles('.ci/tools.sh') }}
      - run: .ci/run
      - run: npm run test:git-install

  action:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - id: statewalk
        uses: ./
        with:
          specs: public/examples/lost_update_fixed.qnt
      - run: test "$VERDICT" = PROVED
        env:
          VERDICT: ${{ steps.statewalk.outputs.verdict }}
