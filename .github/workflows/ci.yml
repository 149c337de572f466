name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.name }}
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    strategy:
      fail-fast: false
      # Together these are .ci/run.
      matrix:
        include:
          - {name: lint-and-types, run: npm run lint && npm run typecheck}
          - {name: vitest, run: npm run test:unit}
          - {name: browser-1, run: npm run test:e2e -- --shard=1/2}
          - {name: browser-2, run: npm run test:e2e -- --shard=2/2}
          - {name: faults, run: npm run test:faults}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: ${{ matrix.run }}
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ matrix.name }}
          path: test-results
