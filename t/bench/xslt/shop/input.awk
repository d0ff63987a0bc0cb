# Writes a shop's products, customers and orders: about `kilobytes` of XML, the same on every run.
function pick(count) {
    seed = (seed * 16807) % 2147483647
    return seed % count
}

function words(count,    text) {
    for (text = word[1 + pick(word_count)]; count > 1; count--)
        text = text " " word[1 + pick(word_count)]
    return text
}

function order(number,    lines) {
    printf "    <order id=\"o%d\" customer=\"c%d\" date=\"20%02d-%02d-%02d\" status=\"%s\">\n",
        number, pick(customers), 10 + pick(15), 1 + pick(12), 1 + pick(28), status[1 + pick(4)]
    for (lines = 1 + pick(5); lines > 0; lines--) {
        printf "      <line product=\"p%d\"><quantity>%d</quantity><price>%d.%02d</price></line>\n",
            pick(products), 1 + pick(20), 1 + pick(900), pick(100)
    }
    printf "      <note>%s, <em>%s</em>; call 0%d-%d before %s.</note>\n    </order>\n",
        words(6), words(2), 100 + pick(900), 10000 + pick(90000), words(3)
}

BEGIN {
    seed = 20270102
    word_count = split("amber birch cedar délai ember fjord grove harbour iris juniper kestrel " \
        "larch meadow north &amp; orchard pebble quarry river slate thistle umber valley willow", word)
    split("open paid shipped returned", status)
    orders = int(kilobytes * 2.18)
    customers = 1 + int(orders / 8)
    products = orders < 200 ? 5 : 200

    print "<shop>\n  <products>"
    for (i = 0; i < products; i++)
        printf "    <product id=\"p%d\" category=\"k%d\"><name>%s</name></product>\n", i, pick(12), words(2)
    print "  </products>\n  <customers>"
    for (i = 0; i < customers; i++) {
        printf "    <customer id=\"c%d\"><name>%s %d</name><city>%s</city></customer>\n",
            i, words(2), i, words(2)
    }
    print "  </customers>\n  <orders>"
    for (i = 0; i < orders; i++)
        order(i)
    print "  </orders>\n</shop>"
}
