# Writes a journal's people and articles, which are mostly prose in a namespace and not indented:
# about `kilobytes` of XML, the same on every run.
function pick(count) {
    seed = (seed * 48271) % 2147483647
    return seed % count
}

function one_word() {
    return pick(3) ? common[1 + pick(common_count)] : \
        syllable[1 + pick(syllable_count)] syllable[1 + pick(syllable_count)] syllable[1 + pick(syllable_count)]
}

function words(count,    text) {
    for (text = one_word(); count > 1; count--)
        text = text " " one_word()
    return text
}

function paragraph(article) {
    printf "<p>The %s <i>%s</i> of %d.%d kg %s,\n%s <cite x:href=\"#a%d\"/> %s; see ISO-%d on %d-%02d-%02d.</p>",
        words(8), words(2), pick(500), pick(10), words(6), words(9), pick(article + 1), words(7),
        1000 + pick(9000), 1990 + pick(35), 1 + pick(12), 1 + pick(28)
}

function section(article, depth,    left) {
    printf "<sec><title>%s</title>", words(3)
    for (left = 1 + pick(2); left > 0; left--) {
        if (!pick(3))
            printf "<h level=\"%d\">%s</h>", 1 + pick(2), words(2)
        paragraph(article)
    }
    for (left = pick(3) ? 0 : 2 + pick(3); left > 0; left--)
        printf "<item>%s</item>", words(3)
    for (left = depth < 3 ? pick(2) : 0; left > 0; left--)
        section(article, depth + 1)
    printf "</sec>"
}

function article(number,    left) {
    printf "<article id=\"a%d\" lang=\"%s\" received=\"%d-%02d-%02dT%02d:%02d:00Z\" pages=\"%d\" fee=\"%d.%02d\">",
        number, language[1 + pick(5)], 2000 + pick(26), 1 + pick(12), 1 + pick(28), pick(24), pick(60),
        2 + pick(40), pick(30000), pick(100)
    printf "<title>%s</title>", words(6)
    for (left = 1 + pick(3); left > 0; left--)
        printf "<author ref=\"u%d\"/>", pick(people)
    printf "<keywords>%s, %s, %s</keywords>", one_word(), one_word(), one_word()
    for (left = 1 + pick(2); left > 0; left--)
        section(number, 1)
    print "</article>"
}

BEGIN {
    seed = 16180339
    common_count = split("the of and a in to is was for with as by on that result sample method " \
        "value model — &lt; Größe", common)
    syllable_count = split("ka lo mi ne ru sa ti vo ber dan fel gor hin jus kel mor pé ül " \
        "Ar El Os an en in on un", syllable)
    split("en de fr en es", language)
    articles = int(kilobytes * 0.655)
    people = 2 + int(articles / 3)

    print "<?xml version=\"1.0\" encoding=\"UTF-8\"?>"
    print "<journal xmlns=\"urn:journal\" xmlns:x=\"http://www.w3.org/1999/xlink\"><people>"
    for (i = 0; i < people; i++) {
        printf "<person id=\"u%d\" given=\"%s\" family=\"%s\" institute=\"i%d\" mentor=\"u%d\"/>\n",
            i, one_word(), words(2), pick(60), int(i / 3)
    }
    print "</people>"
    for (i = 0; i < articles; i++)
        article(i)
    print "</journal>"
}
