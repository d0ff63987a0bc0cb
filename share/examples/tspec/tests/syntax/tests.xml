<tests title="Syntax" tags="syntax">
  <testcase>
    <input><file filter="*-good.c"/></input>
    <output type="positive" stage="check"/>
  </testcase>
  <testcase>
    <input><file filter="*-bad.c"/></input>
    <output type="negative">
      <matches>^\S+-bad\.c:\d+:\d+: error: expected</matches>
    </output>
  </testcase>
</tests>
