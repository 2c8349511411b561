# Copy to .github/workflows/, with the Makefile, scripts/ and baselines/ at the top of the repository
# and explain's source in tools/explain, for instance as a submodule.
name: Plans
on: [push, pull_request]
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install SystemDS
        run: pip install --no-deps systemds==3.4.0
      - name: Install explain
        working-directory: tools/explain
        run: |
          sudo apt-get update
          sudo apt-get install -y autoconf automake pkgconf flex bison libgraphviz-dev \
            zlib1g-dev libzstd-dev libjansson-dev libxxhash-dev libexpat1-dev
          autoreconf -i
          ./configure
          make -j"$(nproc)"
          sudo make install
      - name: Check the plans
        run: make check-plans CHECK_FLAGS='--github --junit plans.xml'
      - name: Show what changed
        if: failure()
        run: explain diff baselines plans --markdown >>"$GITHUB_STEP_SUMMARY" || test $? = 1
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: plans
          path: |
            plans
            plans.xml
