# Writes a DocBook 4 book of `chapters` chapters or, with none, a short article.
function paragraph(number) {
    printf "<para>Paragraph %d has <emphasis>stress</emphasis>, a <literal>literal</literal> and a ", number
    printf "<ulink url=\"https://example.org/%d\">link</ulink>. It goes on for long enough ", number
    print "to be like the prose of a manual, with a <quote>quotation</quote> near its end.</para>"
}

function section(id, target,    i) {
    printf "<section id=\"%s\"><title>Section %s</title>\n", id, id
    printf "<indexterm><primary>term %s</primary></indexterm>\n", id
    for (i = 1; i <= 4; i++)
        paragraph(i)
    printf "<para>See <xref linkend=\"%s\"/>.<footnote><para>A note.</para></footnote></para>\n", target
    print "<itemizedlist><listitem><para>One</para></listitem><listitem><para>Two</para></listitem></itemizedlist>"
    print "<programlisting>if (a &lt; b)\n    return a;</programlisting>"
    print "<note><para>Mind this.</para></note>"
    printf "<table id=\"%s-table\"><title>Figures</title><tgroup cols=\"2\"><tbody>\n", id
    for (i = 1; i <= 3; i++)
        printf "<row><entry>Row %d</entry><entry>%d</entry></row>\n", i, i * i
    print "</tbody></tgroup></table></section>"
}

BEGIN {
    root = chapters ? "book" : "article"
    printf "<%s><title>A manual</title>\n", root
    for (s = 1; !chapters && s <= 3; s++)
        section("s" s, "s1")
    for (c = 1; c <= chapters; c++) {
        printf "<chapter id=\"c%d\"><title>Chapter %d</title>\n", c, c
        for (s = 1; s <= 10; s++)
            section("c" c "s" s, "c" (1 + (c * s) % chapters) "s" s)
        print "</chapter>"
    }
    printf "</%s>\n", root
}
