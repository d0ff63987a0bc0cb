#!/usr/bin/env bash
# Runs the examples of each manual page, in one shell and a copy of share/examples.
#
# In a literal display, a line that starts with "$ " is a command. It goes on after a final \, | or
# &&, and must exit 0, or N if it ends in "# exits N". Each other line after it, but for "...", must
# be part of what it prints. Two comments for roff steer this:
#
#     .\" saved as FILE     the next display is the content of FILE
#     .\" needs COMMAND     the rest of the page is skipped without that program
. "$(dirname "$0")/lib.sh"

export GNUMAKEFLAGS="-I ${ROOT// /\\ }/share"

# example STATUS COMMAND [LINE]...
example() {
    local line status=0 printed=$scratch/printed

    eval "$2" >"$printed" 2>&1 || status=$?
    if [ "$status" -ne "$1" ]; then
        echo "exit status $status, expected $1: $2"
        head -n 20 "$printed"
        return 1
    fi

    for line in "${@:3}"; do
        contains "$printed" "$line"
    done
}

for page in "$ROOT"/man/*.[157]; do
    script=$(awk -f "$ROOT/t/manual.awk" "$page")
    [ -n "$script" ] || [[ $page != *.7 ]] || continue

    check "the examples of ${page##*/}" <<'END'
[ -n "$script" ] || { echo 'it has no example that runs' && false; }
cp -r "$ROOT/share/examples/." .
set +o pipefail
eval "$script"
END
done

check 'a wrong status or line fails an example, and so does one that would not run' <<'END'
for lines in '$ false' '$ true # exits 1' '$ echo a\nb' 'true'; do
    printf '.Dt X 1\n.Sh EXAMPLES\n.Bd -literal\n%b\n.Ed\n' "$lines" | awk -f "$ROOT/t/manual.awk" >script
    exits 1 bash -ec "$(declare -f example contains); scratch=.; . ./script"
done
END

finish
