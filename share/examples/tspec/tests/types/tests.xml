<tests title="Types" tags="types">
  <testcase id="undeclared" title="a name must be declared">
    <input><statement>missing = 1;</statement></input>
    <output type="negative">
      <contains>undeclared</contains>
      <exact tool="gcc">
        Fragment.c:3: error: 'missing' undeclared (first use in this function)
      </exact>
      <exact tool="clang">
        Fragment.c:3: error: use of undeclared identifier 'missing'
      </exact>
    </output>
  </testcase>
  <testcase id="const" title="a constant cannot be assigned to">
    <input>
      <statement>
        const int limit = 1;
        limit = 2;
      </statement>
    </input>
    <output type="negative"><contains>limit</contains></output>
  </testcase>
  <testcase id="link" title="a function that is called must be defined">
    <input>
      <source name="call.c">
        int elsewhere(void);
        int main(void) { return elsewhere(); }
      </source>
    </input>
    <output type="negative" stage="compile"><contains>elsewhere</contains></output>
  </testcase>
</tests>
