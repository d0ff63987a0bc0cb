#!/usr/bin/env bash
# xtc-html, also in a browser.
. "$(dirname "$0")/lib.sh"
. "$ROOT/t/report/lib.sh"

# page XPATH: evaluates it on the page in the file `stdout`.
page() {
    xmllint --html --xpath "$1" stdout 2>/dev/null
}

# in_browser [WIDTH] <SCRIPT: runs it in a frame that shows `stdout`. What it says goes to `said`.
in_browser() {
    {
        cat stdout
        echo '<script>const said = []; const say = (...parts) => said.push(parts.join(" "));'
        echo 'const shown = (selector) => all(selector).filter((part) => part.checkVisibility()).length;'
        cat
        printf '%s' 'parent.postMessage(said.join("\n"), "*")</script>'
    } >page.html
    printf '%s' "<script>onmessage = (event) => document.body.textContent = '\n' + event.data + '\n'</script>
        <iframe src='page.html' width='${1-1000}' height='800'></iframe>" >frame.html

    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update
        --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile --virtual-time-budget=10000)
    [ "$(id -u)" -ne 0 ] || flags+=(--no-sandbox)

    HOME=$PWD timeout 120 chromium "${flags[@]}" --dump-dom frame.html 2>browser.log |
        grep -v '<' | grep . >said
}

check 'the verdict comes first, then regressions, failures, tools and all tests' <<'END'
exits 1 xtc-html --title Nightly "$SAMPLE"
test "$(page 'string(//h1)')" = 'Failed Nightly'
page '//section/@id' | xargs >sections
echo id=regressions id=failures id=matrix id=tests id=coverage id=slowest | same sections
test "$(page 'count(//section[@id != "tests" and @id != "coverage"]/details[@open])')" = 5
END

check 'a failure has expected beside actual, its place and its command' <<'END'
exits 1 xtc-html "$SAMPLE"
page '//tr[td/pre/del[contains(., "total")]]/td/pre/*' >row
printf '%s\n' '<del>  &lt;total&gt;59.5<mark>0</mark>&lt;/total&gt;</del>' '<ins>  &lt;total&gt;59.5&lt;/total&gt;</ins>' | same row
contains stdout 'tests/invoice.xspec:16'
contains stdout "xsl-run --only '*adds the tax'"
contains stdout 'test="count(//line) = 2"'
END

check 'the matrix has a column for each tool, and only then' <<'END'
exits 1 xtc-html "$SAMPLE"
page '//section[@id = "matrix"]//*[@scope = "col" or self::b]/text()' | xargs >cells
echo Test gcc clang pass fail xfail xpass | same cells
report "$(tests pass)" 'tool="cc"' | exits 0 xtc-html
lacks stdout 'id="matrix"'
END

check 'every link has its target, and anchors are unique and stable' <<'END'
exits 1 xtc-html "$SAMPLE" "$SAMPLE"
test "$(page 'count(//a[starts-with(@href, "#")][not(substring(@href, 2) = //@id)])')" = 0
test "$(page '//@id' | sort | uniq -d)" = ''
anchor() { report "$1" | exits 0 xtc-html; page 'string(//details[summary/span = "b"]/@id)'; }
test "$(anchor '<test title="b" status="skip"/><test status="pass"/>')" = "$(anchor '<test title="a" status="pass"/><test title="b" line="7" status="pass"/>')"
END

check 'the page needs nothing else, and a test cannot add to it' <<'END'
hostile | exits 1 xtc-html
test "$(page 'count(//script)')" = 1
test "$(page 'count(//@src | //link | //@href[not(starts-with(., "#") or starts-with(., "./"))])')" = 0
lacks stdout '<script>x=1'
END

check 'an attachment is linked from where the page is' <<'END'
mkdir out
report '<test status="pass"><attachment>logs/a #1.txt</attachment></test>' | xtc-html -o out/page.html
contains out/page.html 'href="./../logs/a%20%231.txt"'
END

check 'a plot has finite coordinates, whatever the numbers' <<'END'
report '<test status="fail"><series>1 1e308 -1e308 ! 2 nan inf ! 3 -1e308 0</series>
    <series>1 5 5</series><series>1 nan nan</series><series/></test>' | exits 1 xtc-html
test "$(page 'count(//svg)')" = 4
page '//svg//@d' | grep -v '^ d="\([MLHVhz][0-9]\{0,3\}\( [0-9]\{1,3\}\)\?\)*"$' >odd || true
same odd </dev/null
END

check '--stylesheet replaces the layout, and its failure is trouble' <<'END'
sheet() { echo "<stylesheet version='1.0' xmlns='http://www.w3.org/1999/XSL/Transform'><output method='text'/><template match='/'>$1</template></stylesheet>" >'my sheet.xsl'; }
sheet '<value-of select="concat(//overview/@verdict, count(//test), count(//series))"/>'
exits 1 xtc-html --stylesheet 'my sheet.xsl' "$SAMPLE"
printf failed91 | same stdout
for body in '<message terminate="yes"/>' '<value-of select="1 +"/>' '<value-of select="missing()"/>' '<'; do
    sheet "$body"
    exits 2 xtc-html --stylesheet 'my sheet.xsl' "$SAMPLE"
    contains stderr 'my sheet.xsl: error: '
done
END

check 'a large report lists every test, and a late failure keeps its details' <<'END'
report "$(seq 5000 | sed "s|.*|<test title='n&' status='pass'><source>text</source></test>|")
    <test status='fail'><source>late</source></test>" | exits 1 xtc-html
test "$(page 'count(//li[contains(@class, "test")])')" = 5001
test "$(page 'count(//dd[. = "text"])')" = 2000
contains stdout '<code>late</code>'
report "$(seq 2001 | sed "s|.*|<test title='\&lt;u>&' status='skip'><message>\&lt;u></message></test>|")" |
    exits 2 xtc-html
contains stdout '<b>skip</b> &lt;u&gt;2001: &lt;u&gt;</li>'
END

check 'in a browser: search, filters, and links into folded parts' <<'END'
needs chromium
exits 1 xtc-html "$SAMPLE"
in_browser <<'SCRIPT'
const state = (label) => say(label, shown("li.test"), shown(".card.test"));
const type = (text) => { search.value = text; search.dispatchEvent(new Event("input")); };
state("start");
type("EMPTY order"); state("words");
type("foar0001"); state("message");
type(""); all("button.pass")[0].click(); state("passed");
const skipped = all("li.skip details")[0];
location.hash = skipped.id; dispatchEvent(new Event("hashchange"));
state("link"); say(skipped.open);
SCRIPT
printf '%s\n' 'start 9 5' 'words 2 1' 'message 1 1' 'passed 2 0' 'link 9 5' true | same said
END

check 'in a browser: nothing is wider than a phone, and no test runs a script' <<'END'
needs chromium
hostile | exits 1 xtc-html - "$SAMPLE"
in_browser 360 <<'SCRIPT'
const root = document.documentElement;
say(root.scrollWidth <= root.clientWidth, typeof x, document.compatMode);
SCRIPT
echo 'true undefined CSS1Compat' | same said
END

finish
