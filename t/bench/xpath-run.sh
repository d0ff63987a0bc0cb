#!/usr/bin/env bash
# xpath-run beside xmllint on XML, and beside jq on JSON.
. "$(dirname "$0")/lib.sh"

# records COUNT: writes in.xml and in.json.
records() {
    awk -v count="$1" 'BEGIN {
        srand(1)
        print "<orders>" >"in.xml"
        print "[" >"in.json"
        for (i = 1; i <= count; i++) {
            total = int(rand() * 1000)
            city = "city " int(rand() * 5000)
            note = "Leave parcel " i " with the neighbours if nobody answers the door"
            printf "<order id=\"o%d\"><total>%d</total><city>%s</city><note>%s</note></order>\n",
                i, total, city, note >"in.xml"
            printf "%s{\"id\": \"o%d\", \"total\": %d, \"city\": \"%s\", \"note\": \"%s\"}\n",
                (i > 1 ? "," : ""), i, total, city, note >"in.json"
        }
        print "</orders>" >"in.xml"
        print "]" >"in.json"
    }'
}

# compare TITLE EXPRESSION FILE PEER [ARGUMENT...]
compare() {
    job "$1"
    measure ours xpath-run "$2" "$3"
    if has_peer "$4"; then
        measure "$4" "${@:4}" "$3"
        agree "$4"
        ratio "$4"
    fi
}

for count in 100 150000; do
    records "$count"
    for path in '//order[total > 900]/city/text()' '/orders/order'; do
        compare "$count records: $path" "$path" in.xml xmllint --xpath "$path"
    done
    compare "$count records: selecting from JSON" '?*[?total > 900]?city' in.json \
        jq -r '.[] | select(.total > 900) | .city'
    compare "$count records: writing JSON" '?*' in.json jq -c '.[]'
done
