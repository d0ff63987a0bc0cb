# Shards as a GitHub Actions matrix. Copy this into .github/workflows, put your runner in place of
# `tspec-run tests`, and set the variable XTC_IMAGE to a container image that has xtc.
name: tests
on: [push, pull_request]

jobs:
  shard:
    runs-on: ubuntu-latest
    container: ${{ vars.XTC_IMAGE }}
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
      - run: tspec-run tests --shard "$SHARD/$SHARDS" --exit-zero -o "shard-$SHARD.xml"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.xml

  # This job is the gate. It must run when a shard broke too: a skipped check counts as passed.
  report:
    needs: shard
    if: ${{ always() }}
    runs-on: ubuntu-latest
    container: ${{ vars.XTC_IMAGE }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - run: xtc-text --complete --github shard-*.xml
      - run: xtc-html --complete --exit-zero shard-*.xml -o report.html
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report.html
