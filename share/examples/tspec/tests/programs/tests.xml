<tests title="Programs" tags="programs">
  <testcase id="mean" title="the mean of three numbers">
    <input>
      <file name="mean.c"/>
      <stdin>1 2 4</stdin>
    </input>
    <output type="positive" stage="run">
      <numeric relative="1e-4">mean 2.3333</numeric>
    </output>
  </testcase>
  <testcase id="no-mean" title="no numbers have no mean">
    <input><file name="mean.c"/></input>
    <output exit="3" stage="run">
      <exact stream="stderr">no numbers</exact>
    </output>
  </testcase>
</tests>
