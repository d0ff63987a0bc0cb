<tests title="The schedule of payments">
  <testcase id="paid-off" title="the debt is gone after the last month">
    <input><arg>100</arg><arg>0</arg><arg>2</arg></input>
    <output type="positive">
      <numeric absolute="0.005">
        month interest debt
        1 0 50
        2 0 0
      </numeric>
    </output>
  </testcase>
  <testcase id="no-months" title="no months are refused">
    <input><arg>100</arg><arg>5</arg><arg>0</arg></input>
    <output type="negative"><contains>usage:</contains></output>
  </testcase>
</tests>
