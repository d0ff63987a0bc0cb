#!/usr/bin/env bash
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=t/tspec/lib.sh
. "$ROOT/t/tspec/lib.sh"

check 'only a clean rejection satisfies a negative test' <<'END'
config
{
    script accepted 'exit 0' 'type="positive"'
    script rejected 'exit 1' 'type="negative"'
    script wrongly-accepted 'exit 0' 'type="negative"'
    script wrongly-rejected 'exit 1' 'type="positive"'
    script other-status 'exit 2' 'type="negative"'
    script signal 'kill -KILL $$' 'type="negative"'
    script compiler 'echo "a.c:1: internal compiler error: x" >&2; exit 1' 'type="negative"'
    script sanitizer 'echo "==1==ERROR: AddressSanitizer: x" >&2; exit 1' 'type="negative"'
    script undefined 'echo "a.c:1:2: runtime error: overflow" >&2' 'type="positive"'
    script java 'echo "Exception in thread \"main\" x" >&2; exit 1' 'type="negative"'
    script named-status 'exit 42' 'exit="42"'
    script not-that-status 'exit 1' 'type="negative" exit="2"'
    echo '<testcase id="missing"><input><file name="no"/></input><output type="negative"/></testcase>'
    echo '<testcase id="none"><input><file filter="no*"/></input><output type="negative"/></testcase>'
    echo '<testcase id="unwrapped"><input><line>x</line></input><output type="negative"/></testcase>'
    echo '<testcase id="argument"><input><arg>x</arg></input><output type="positive"/></testcase>'
} | suite
exits 1 tspec-run
results <<.
accepted pass
rejected pass
wrongly-accepted fail
wrongly-rejected fail
other-status error
signal error
compiler error
sanitizer error
undefined error
java error
named-status pass
not-that-status fail
missing error
none error
unwrapped error
argument error
.
valid report stdout
valid tests tests.xml
config '<command reject="2">sh {files}</command><crash pattern="^oops"/>' 'default-crashes="false"'
exits 0 tspec-run --only other-status --only undefined
exits 1 tspec-run --only rejected
config '<command>no-such-tool {files}</command>'
exits 1 tspec-run --only rejected
results <<<'rejected error'
contains stdout 'cannot run no-such-tool'
END

check 'files, filters and fragments' <<'END'
config '<command>./checker {files}</command>
        <wrapper for="methodspec" file="Wrapped.java">
          class Wrapped {
          {fragment}
          }
        </wrapper>'
printf '#!/bin/sh\n! grep -Hn old "$@" || { echo "not in scope" >&2; exit 1; }\n' >checker
chmod +x checker
mkdir one many
touch one/Plain.java many/{b,a,'$(x) é;*'}OK.java
echo old >many/aBad.java
printf 'Wrapped.java:2://@ ensures old;\nnot in scope\n' >many/scope.txt
echo '<testcase><input><file name="Plain.java"/></input><output type="positive"/></testcase>' >one/tests.xml
suite many <<.
<testcase><input><file filter="*OK.java"/></input><output type="positive"/></testcase>
<testcase><input><file filter="*Bad.java"/></input>
  <output type="negative"><contains>aBad.java:1:old</contains><lacks>/</lacks></output></testcase>
<testcase>
  <input>
    <methodspec>
      //@ ensures old;
      void f() {}
    </methodspec>
  </input>
  <output type="negative">
    <contains>
      not in scope
    </contains>
    <exact tool="sh"><file name="scope.txt"/></exact>
    <exact tool="other"><file name="absent.txt"/></exact>
  </output>
</testcase>
.
exits 0 tspec-run --list . many
same stdout <<'.'
many/tests.xml::$(x) é;*OK.java
many/tests.xml::aOK.java
many/tests.xml::bOK.java
many/tests.xml::aBad.java
many/tests.xml:://@ ensures old;
one/tests.xml::Plain.java
.
exits 0 tspec-run
valid testConfig testConfig.xml
valid tests */tests.xml
END

check 'each kind of check can fail' <<'END'
config
printf '\xef\xbb\xbfa\r\nb' >windows.txt
both='echo out; echo err >&2'
{
    script good "$both" 'type="positive"' '<contains>out</contains><contains> err </contains>
        <matches>^e.r$</matches><lacks stream="stdout">err</lacks><exact stream="stderr">err</exact>
        <exact>
          out
          err
        </exact>'
    script contains "$both" 'type="positive"' '<contains stream="stdout">err</contains>'
    script lacks "$both" 'type="positive"' '<lacks>err</lacks>'
    script matches "$both" 'type="positive"' '<matches>^rr</matches>'
    script exact 'echo "a "' 'type="positive"' '<exact>a</exact>'
    script empty 'echo a' 'type="positive"' '<exact/>'
    script own 'echo a' 'type="positive"' '<exact>b</exact><exact tool="sh">a</exact>'
    script windows 'echo a; echo b' 'type="positive"' '<exact><file name="{stem}.txt"/></exact>'
    script no-file 'true' 'type="positive"' '<exact><file name="no"/></exact>'
    script close 'echo 1.0001' 'type="positive"' '<numeric relative="1e-3">1</numeric>'
    script far 'echo 1.01' 'type="positive"' '<numeric relative="1e-3">1</numeric>'
    script nan 'echo nan' 'type="positive"' '<numeric fail-nan="true">nan</numeric>'
} | suite
exits 1 tspec-run
results <<.
good pass
contains fail
lacks fail
matches fail
exact fail
empty fail
own pass
windows pass
no-file error
close pass
far fail
nan fail
.
valid tests tests.xml
END

check 'oracles' <<'END'
config
toracle init
echo 1.0 | toracle put wave
{
    script wave 'echo 1.0001' 'type="positive"' '<oracle name="{stem}" absolute="0.01"/>'
    script new 'echo 2' 'type="positive"' '<oracle name="new"/>'
    script broken 'exit 9' 'type="positive"' '<oracle name="kept"/>'
} | suite
exits 1 tspec-run
printf '%s\n' 'wave pass' 'new fail' 'broken error' | results
contains stdout '<property name="oracle">kept<'
toracle accept new
exits 0 tspec-run --only new
END

check 'stages, stdin and arguments' <<'END'
config '<command stage="check" reject="1 2">sh -n {files}</command>
        <command stage="compile">install {file} program</command>
        <command stage="run">./program {args}</command>'
{
    script syntax 'if' 'type="negative"'
    script too-early 'if' 'type="negative" stage="run"'
    script at-run $'#!/bin/sh\nexit 1' 'type="negative" stage="run"'
    script too-late $'#!/bin/sh\nexit 1' 'type="negative"'
    script not-run $'#!/bin/sh\nexit 1' 'type="positive" stage="compile"'
    script all-stages $'#!/bin/sh\nexit 1' 'type="positive"'
    echo '<testcase id="io"><input><source name="a">#!/bin/sh
        cat; echo "$#$1"</source><stdin>in:</stdin><arg>a  *</arg></input>
        <output type="positive"><exact>in:1a  *</exact></output></testcase>'
} | suite
exits 1 tspec-run
results <<.
syntax pass
too-early fail
at-run pass
too-late fail
not-run pass
all-stages fail
io pass
.
config
exits 2 tspec-run --only at-run
contains stdout 'sh has no run stage'
END

check 'tags pass down the tree, and the adapter selects' <<'END'
mkdir tests
echo '<tests tags="all"/>' >tests/tests.xml
{ script a true 'type="positive"' && echo '<tests tags="slow">' && script b false 'type="positive"' &&
    echo '</tests>'; } | suite tests/gap/deep
{ script c false 'type="positive"' && script d true 'type="positive"'; } | suite tests/other
script e false 'type="positive"' | suite loose
ln -s .. tests/gap/loop
config '<command>sh {files}</command><include tag="all"/>
        <exclude tag="slow" reason="no time"/><exclude path="other/c.*"/>'
exits 0 tspec-run
printf '%s\n' 'e skip' 'a pass' 'b skip' 'c skip' 'd pass' | results
contains stdout 'no time'
exits 0 tspec-run tests/gap/deep
contains stdout 'tags="all slow"'
END

check 'the environment and normalised output' <<'END'
mkdir -p 'a b/[x]' common bin
echo 'echo "$0 $PWD/f $TMPDIR $HERE/x ${GONE-gone} 0xbeef $LC_ALL"' >common/show.sh
cp /bin/sh bin/own-shell
config '<command>own-shell {files}</command><env name="PATH" value="{config}/bin:{$PATH}"/>
        <env name="HERE" value="{config}"/><env name="GONE"/>
        <replace pattern="0x(.)\w+" with="$$$1"/>'
suite 'a b/[x]' <<'.'
<testcase><input><file filter="../../common/*.sh"/></input><output type="positive">
<exact>../../common/show.sh f . {config}/x gone $b C.UTF-8</exact></output></testcase>
.
GONE=here LC_ALL=C exits 0 tspec-run
sed -i 's|<env name="PATH"[^>]*>||' testConfig.xml
PATH=bin:$PATH exits 0 tspec-run
END

check 'each test starts in an empty folder, and none is left' <<'END'
config
for i in 1 2 3 4 5 6; do
    script "t$i" "[ \"\$(ls -A)\" = t$i.sh ] && mkdir -p a/b && ln -s '$PWD' a/l && chmod 0 a" 'type="positive"'
done | suite
mkdir .tmp
TMPDIR=.tmp exits 0 tspec-run -j 2
rmdir .tmp
test -e tests.xml
END

check 'a timeout and an interrupt leave nothing running' <<'END'
config
{
    script slow "sleep 300 & echo \$! >'$PWD/child'; wait" 'type="negative"'
    script next true 'type="positive"'
} | suite
exits 1 tspec-run --timeout 2 -j 1
printf '%s\n' 'slow error' 'next pass' | results
contains stdout 'timed out after 2 s'
eventually has_ended child

rm child
mkdir .tmp
TMPDIR=.tmp env --default-signal=INT tspec-run -o report.xml &
eventually test -s child
kill -INT $!
exits 130 wait $!
eventually has_ended child
rmdir .tmp
test ! -e report.xml
END

check 'output is capped, but nothing hides in what is left out' <<'END'
config '' 'output-limit="1"'
flood='yes | head -c 3000000'
{
    script loud "$flood; echo end" 'type="positive"' '<contains>end</contains>'
    script crash "$flood; echo internal compiler error; $flood; exit 1" 'type="negative"'
    script lacks "$flood; echo bad; $flood" 'type="positive"' '<lacks>bad</lacks>'
} | suite
exits 1 tspec-run
printf '%s\n' 'loud pass' 'crash error' 'lacks error' | results
test "$(wc -c <stdout)" -lt 1000000
END

check 'mistakes are trouble, with their place' <<'END'
config
script fine true 'type="positive"' | suite good
refuses() {
    exits 2 tspec-run
    contains stderr "$1"
    contains stdout '<trouble>'
}
script a true 'type="positive"' '<contain>x</contain>' | suite bad
refuses 'bad/tests.xml:3:25: error: <output> cannot hold <contain>'
results <<<'fine pass'
script a true 'type="postive"' | suite bad && refuses 'expected positive or negative'
script a true '' | suite bad && refuses 'needs a type'
script a true 'type="positive" exit="1"' | suite bad && refuses contradicts
script a true 'type="positive" stage="link"' | suite bad && refuses 'check, compile or run'
script a true 'type="positive"' '<contains> </contains>' | suite bad && refuses 'checks nothing'
script a true 'type="positive"' '<matches>(</matches>' | suite bad && refuses 'bad/tests.xml:3'
script a true 'type="positive"' '<numeric relativ="1">1</numeric>' | suite bad && refuses relativ
for tool in '' 'sh bash' sh,bash; do
    script a true 'type="positive"' "<contains tool='$tool'>x</contains>" | suite bad && refuses 'one tool'
done
echo '<testcase/>' | suite bad && refuses 'needs one <input>'
echo '<tests>' >bad/tests.xml && refuses 'bad/tests.xml:'
rm bad/tests.xml
exits 2 tspec-run good bad
contains stderr 'there is no tests.xml'
config '<command>sh {flies}</command>' && refuses '{flies} is no placeholder'
config '<command>sh -c "sh {files}"</command>' && refuses 'a word of their own'
config '<command>sh {files} | cat</command>' && refuses 'no shell'
config '<command>{$NO_SUCH_VARIABLE}</command>' && refuses 'is not set'
config '<command reject="0">sh</command>' && refuses 'from 1 to 255'
config '<command>sh</command><command>sh</command>' && refuses 'its own stage'
rm testConfig.xml && refuses testConfig.xml
END

check 'a tool that is not told of a file passes no test of it' <<'END'
echo 'exit 1' >a.sh
suite <<'XML'
<testcase id="file"><input><file name="a.sh"/></input><output type="positive"/></testcase>
<testcase><input><file filter="*.sh"/><stdin><file name="{name}"/></stdin></input><output type="negative"/></testcase>
XML
config '<command>sh</command>'
exits 1 tspec-run
printf '%s\n' 'file error' 'a.sh pass' | results
contains stdout 'the command has no {files}'
config '<command>sh -c "test -f $INPUT"</command><env name="INPUT" value="{file}"/>'
exits 0 tspec-run --only file
END

check '--update leaves a file alone for an expectation that comes from an entity' <<'END'
config
script b 'echo b' 'type="positive"' '<exact tool="sh">old</exact>' >b.xml
echo '<!ENTITY b SYSTEM "b.xml">' >tests.dtd
echo "<!DOCTYPE tests SYSTEM 'tests.dtd'><tests>$(script a 'echo a' 'type="positive"' '<exact>a</exact>')&b;</tests>" |
    tee before >tests.xml
exits 1 tspec-run --update
contains stdout 'not updated'
same tests.xml <before
END

check '--update changes only the own expectations of the tool' <<'END'
config
write() {
    cat <<. | sed 's/$/\r/'
<?xml version='1.0' encoding='ISO-8859-1'?>
<!-- <exact tool="sh">not this</exact> -->
<tests>
  <testcase><input><source name = 'a'>echo '&lt;é>'; echo "  x"</source></input>
    <output type="positive"><exact tool="other">&#65;<![CDATA[</exact>]]></exact>
      <exact  tool='sh'$1</output></testcase>
  <testcase><input><source name="b">echo " 3"</source></input>
    <output type="positive"><exact tool="sh">$2</exact ></output></testcase>
$(script shared 'echo a' 'type="positive"' '<exact>b</exact>')
$(script crash 'echo a; exit 9' 'type="positive"' '<exact tool="sh">b</exact>')
$(script rejected 'echo a; exit 1' 'type="positive"' '<exact tool="sh">b</exact>')
$(script file 'echo a' 'type="positive"' '<exact tool="sh"><file name="new/file.out"/></exact>')
</tests>
.
}
write '/>' old | iconv -t latin1 >tests.xml
exits 1 tspec-run --update
printf '%s\n' 'a pass' 'b pass' 'shared fail' 'crash error' 'rejected fail' 'file pass' | tee wanted | results
contains stderr 'updated tests.xml for tests.xml::b'
contains stderr 'updated new/file.out'
write $'>\n        &lt;&#xE9;&gt;\n          x\n      </exact>' $' 3\n' | iconv -t latin1 | same tests.xml
same new/file.out <<<a
exits 1 tspec-run
results <wanted
exits 1 tspec-run --update
lacks stderr updated
END

check '--update leaves what others use, or what tests disagree on' <<'END'
config
echo 'echo 1' >one.sh
echo 'echo 2' >two.sh
echo old >shared.out
each() { echo "<testcase id='$1'><input><file filter='*.sh'/></input><output type='positive'>$2</output></testcase>"; }
{
    each inline '<exact tool="sh">1</exact>'
    each named '<exact tool="sh"><file name="{stem}.out"/></exact>'
    script file 'echo a' 'type="positive"' '<exact tool="sh"><file name="shared.out"/></exact>
        <exact tool="other"><file name="./shared.out"/></exact>'
    script input 'echo a' 'type="positive"' '<exact tool="sh"><file name="one.sh"/></exact>'
    script colour 'printf "\033[m"' 'type="positive"' '<exact tool="sh"/>'
} | suite
cp tests.xml before
exits 1 tspec-run --update --only inline::two.sh
contains stdout 'did not run'
exits 1 tspec-run --update
printf '%s\n' 'one.sh pass' 'two.sh fail' 'one.sh pass' 'two.sh pass' {file,input,colour}' fail' | results
lacks stdout offered
same tests.xml <before
cat shared.out one.sh one.out two.out >all
printf '%s\n' old 'echo 1' 1 2 | same all
END

check '--update can empty an expectation, and spares a file in UTF-16' <<'END'
config
script quiet true 'type="positive"' '<exact tool="sh">old</exact>' | suite
iconv -t UTF-16 tests.xml >wide.xml
exits 0 tspec-run --update
contains tests.xml '<exact tool="sh"></exact>'
cp wide.xml before
exits 1 tspec-run --update wide.xml
contains stdout 'UTF-16'
cmp wide.xml before
END

check 'shards add up, and a failure says how to run it again' <<'END'
config
for i in 1 2 3; do script "t$i" "exit $((i / 3))" 'type="positive"'; done | suite
for k in 1 2; do tspec-run --shard $k/2 --exit-zero -o $k.xml; done
exits 1 xtc-merge --complete 1.xml 2.xml
printf '%s\n' 't1 pass' 't2 pass' 't3 fail' | results
exits 1 sh -c "$(xmllint --xpath 'string(//rerun)' stdout)"
contains stdout '1 test'
END

check '--depfile makes Make run the tests again when they change' <<'END'
config '<command>sh {config}/tool.sh {files}</command>'
echo 'cat "$1"' >tool.sh
suite tests <<<'<testcase><input><file filter="*.in"/></input>
    <output type="positive"><exact><file name="a b.out"/></exact></output></testcase>'
touch tests/a.in 'tests/a b.out'
printf 'r.xml:\n\ttspec-run --depfile r.d -o $@ tests\n-include r.d\n' >Makefile
make
make -q
for file in testConfig.xml tool.sh tests/{tests.xml,a.in,'a b.out'} tests "$(command -v sh)"; do
    exits 1 make -q -W "$file"
done
END

check 'the tests that xsd-gen writes run' <<'END'
config '<command reject="3">xmllint --noout --schema {config}/pair.xsd {files}</command>'
cat >pair.xsd <<.
<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="pair"><complexType><sequence>
<element name="a" type="byte"/><element name="b" type="boolean"/></sequence></complexType></element></schema>
.
mkdir tests
xsd-gen --tspec --invalid --valid pair.xsd | tar -xf - -C tests
exits 0 tspec-run tests
contains stdout 'tags="valid"'
contains stdout 'tags="invalid '
valid tests tests/tests.xml
END

check 'the example corpus runs with two compilers' <<'END'
needs gcc clang
cp -r "$ROOT/share/examples/tspec/." .
exits 0 make
contains stdout '22 tests: 20 passed, 2 known failures'
contains report.html 'only GCC has nested functions'
valid tests tests/tests.xml tests/*/tests.xml
valid testConfig gcc.xml clang.xml
valid regression regression.xml
END

check 'the JUnit adapter shows each test' <<'END'
needs javac gcc
jars=${JUNIT_JARS:-/usr/share/java}
[ -e "$jars/junit-platform-console.jar" ] || skip 'JUnit 5 is not installed'
CLASSPATH=classes$(printf ':%s' "$jars"/{junit-jupiter-{api,engine},opentest4j,apiguardian-api,picocli}.jar \
    "$jars"/junit-platform-{commons,console,engine,launcher,reporting}.jar \
    "$jars"/opentest4j-reporting-{events,schema}.jar)
export CLASSPATH
cp -r "$ROOT/share/examples/tspec/." .
javac -Xlint:all,-path -Werror -d classes "$ROOT"/contrib/junit/{xtc/TspecSuite,ExampleTest}.java
junit() { java org.junit.platform.console.ConsoleLauncher --disable-ansi-colors -c ExampleTest; }
exits 0 junit
contains stdout 'a name must be declared'
contains stdout ' 10 tests successful'
contains stdout ' 1 tests aborted'
sed -i 's/no numbers</none</' tests/programs/tests.xml
echo '<tests>' >tests/syntax/tests.xml
exits 1 junit
contains stdout ' 2 tests failed'
contains stdout 'stderr differs'
contains stdout 'tests/syntax/tests.xml:'
END

finish
