# Copy to .github/workflows/. It expects explain's source as a submodule in tools/explain.
name: Plans
on: pull_request
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: ./tools/explain
        with:
          scripts: scripts/
          baseline: baselines/
