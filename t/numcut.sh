#!/usr/bin/env bash
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"

check 'numbers come out in C syntax with all their digits' <<'END'
cat >log <<'TEXT'
U235 run of 2024-01-15, v1.2
step 1: E=+1.50D+02-2.5-101 (−.5,0x1.8p-1)
step 2: E=123456789012345678901234567890 -Infinity 1.#QNAN 7.
TEXT
numcut log | tr '\t' ' ' >table
same table <<'TEXT'
1 1.50e+02 -2.5e-101 -0.5 7.5e-1
2 123456789012345678901234567890 -inf nan 7
TEXT
END

check 'empty and overflowed fields keep their place' <<'END'
printf '*** step 5 ***\n***** 2 ****\n,1,,3\na,,b\n\033[32m7\033[0m **ok** 8 **\n' | numcut | tr '\t' ' ' >table
same table <<'TEXT'
5
nan 2 nan
nan 1 nan 3
7 8 nan
TEXT
END

check 'rules select what is read' <<'END'
printf 'relative 1e-3\nwhere columns=9 absolute=1\nskip 1\n' >rules
printf '9\n1;2,5;3\n# 4\n5;6,5;7\n' |
    numcut --rules rules --decimal-comma --ignore-lines '#' --ignore-columns 1 --flat >table
printf '%s\n' 2.5 3 6.5 7 | same table
END

check 'no number at all is trouble, and leaves the old file' <<'END'
echo old >table
echo words | exits 2 numcut -o table
contains table old
echo words | exits 0 numcut --allow-empty
echo 1 | exits 2 numcut --ignore-columns 2
END

check 'a draft has holes where the outputs differ, and matches them' <<'END'
printf 'on alpha at 2024-01-15 10:00:01\nE = -1.500 n = 3 {{\nsaid: a b c; 5\n' >one
printf 'on beta at 2024-02-01 09:30:00\nE = -1.502 n = 3 {{\nsaid: (d); 5\n' >two
numcut --draft one two >template
same template <<'TEXT'
on {{/\S+/}} at {{/\d+-\d+-\d+/}} {{/\d+:\d+:\d+/}}
E = {{-1.500 absolute=0.004}} n = 3 {{/\{/}}{
said: {{/.*/}}; 5
TEXT
numcmp --template template one
numcmp --template template two
sed 's/1.502/1.6/' two | exits 1 numcmp --template template
head -n 2 two | exits 2 numcut --draft one -
END

check '-q keeps trouble to the status' <<'END'
echo words >text
exits 2 numcut -q text
[ ! -s stderr ]
END

finish
