# A balance gate, as a matrix of shards and a job that merges them. Copy it to .github/workflows/balance.yml.
#
# It runs every scenario under scenarios/ and judges their `expect` lines. If the repository has a folder baseline/,
# made with `dogfight run scenarios --out baseline`, every chance is held against that too.
name: Balance

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  # Built once, since shards merge only if one version made them all, and then kept until that version changes.
  build:
    runs-on: ubuntu-latest
    # Set the repository variables DOGFIGHT_GIT and DOGFIGHT_REV to the program's Git URL and a commit.
    # Without them, this repository is taken to be dogfight's own.
    env:
      DOGFIGHT_GIT: ${{ vars.DOGFIGHT_GIT }}
      DOGFIGHT_REV: ${{ vars.DOGFIGHT_REV }}
    steps:
      - uses: actions/checkout@v5
      - name: Tell which program is wanted
        id: wanted
        run: |
          if [ -z "$DOGFIGHT_GIT" ]; then
            commit=$(git rev-parse HEAD:src HEAD:core HEAD:results/ladder HEAD:Cargo.toml HEAD:Cargo.lock)
          else
            commit=${DOGFIGHT_REV:-$(git ls-remote "$DOGFIGHT_GIT" HEAD)}
          fi
          echo "key=$(echo "$DOGFIGHT_GIT $commit" | sha256sum | cut -d ' ' -f 1)" >> "$GITHUB_OUTPUT"
      # A pull request uses the cache that a push to main has left.
      - uses: actions/cache@v5
        id: cache
        with:
          path: tool/bin/dogfight
          key: dogfight-${{ runner.os }}-${{ runner.arch }}-${{ steps.wanted.outputs.key }}
      - name: Build dogfight
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          source=(--path .)
          if [ -n "$DOGFIGHT_GIT" ]; then
            source=(--git "$DOGFIGHT_GIT" ${DOGFIGHT_REV:+--rev "$DOGFIGHT_REV"} dogfight)
          fi
          rustup toolchain install stable --profile minimal
          cargo +stable install --locked --root tool "${source[@]}"
      - uses: actions/upload-artifact@v6
        with:
          name: dogfight
          path: tool/bin/dogfight
          retention-days: 1

  shard:
    needs: build
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: dogfight
          path: tool
      - name: Fight
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          chmod +x tool/dogfight
          tool/dogfight run scenarios --shard "$SHARD" --out shards
      # A bad file fails this job, and the shard still holds the other scenarios.
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shards
          overwrite: true
          retention-days: 1

  merge:
    needs: [build, shard]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: dogfight
          path: tool
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: shards
      - name: Merge and judge
        run: |
          chmod +x tool/dogfight
          baseline=()
          if [ -d baseline ]; then
            baseline=(--baseline baseline --tolerance 1%)
          fi
          tool/dogfight merge shards "${baseline[@]}" --out balance \
            --junit balance/junit.xml --markdown balance/summary.md
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('balance/summary.md') != '' }}
        run: cat balance/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: balance
          path: balance
          overwrite: true
