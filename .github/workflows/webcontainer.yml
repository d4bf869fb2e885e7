name: Test on StackBlitz's WebContainer

on:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:
  # The first push adds this file, and so runs it.
  push:
    branches: [main]
    paths:
      - .github/workflows/webcontainer.yml
      - src/runtime/webcontainer/**
      - tests/webcontainer/**

permissions:
  contents: read

concurrency:
  group: webcontainer

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci && npm run test:webcontainer
        env:
          ASTRO_TELEMETRY_DISABLED: 1
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: traces
          path: test-results
