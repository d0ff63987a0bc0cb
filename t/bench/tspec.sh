#!/usr/bin/env bash
# What tspec-run adds to the cost of starting a tool, beside a bare xargs and LLVM's lit.
# shellcheck source=t/bench/lib.sh
. "$(dirname "$0")/lib.sh"

count=2000
mkdir tests

# By its path, as lit would replace a plain cat with a slow one of its own.
line="RUN: $(command -v cat) %s"
for ((i = 1; i <= count; i++)); do
    echo "$line" >"tests/$i.txt"
done
printf '%s\n' "$PWD"/tests/*.txt >names

# Through a pipe, as two cats that share a file overwrite each other's output.
bare() {
    xargs -a names -d '\n' -n 1 -P 2 "$1" | cat
}

# compare PROGRAM CHECKS
compare() {
    echo "<testConfig tool='$1'><command>$1 {files}</command></testConfig>" >testConfig.xml
    echo "<testcase><input><file filter='*.txt'/></input>
          <output type='positive'>$2</output></testcase>" >tests/tests.xml

    measure xargs bare "$1"
    measure ours tspec-run -j 2 tests
    [ "$(grep -c 'status="pass"' ours.out)" -eq "$count" ] || die 'not every test passed'
    ratio ours xargs
}

job '2,000 tests of true, two at a time'
compare true ''

job '2,000 tests of cat, with a check on each output'
compare cat '<contains>RUN</contains>'
[ "$(wc -l <xargs.out)" -eq "$count" ] || die 'xargs did not run every test'

if has_peer lit; then
    printf '%s\n' 'import lit.formats' 'config.name = "tests"' 'config.suffixes = [".txt"]' \
        'config.test_format = lit.formats.ShTest()' >tests/lit.cfg
    measure lit lit -j 2 tests
    [ "$(grep -c '^PASS' lit.out)" -eq "$count" ] || die 'lit did not pass every test'
    ratio lit
fi
