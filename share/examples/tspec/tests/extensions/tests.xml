<tests title="Extensions" tags="extension">
  <testcase id="nested-function" title="a function inside a function">
    <input><statement>int twice(int x) { return 2 * x; }</statement></input>
    <output type="positive" stage="check"/>
  </testcase>
  <testcase id="overloading" title="two functions of one name">
    <input>
      <source name="overload.c">
        __attribute__((overloadable)) int half(int x) { return x / 2; }
        __attribute__((overloadable)) double half(double x) { return x / 2; }
      </source>
    </input>
    <output type="positive" stage="check"/>
  </testcase>
</tests>
