<testConfig tool="gcc">
  <command stage="check">gcc -fsyntax-only -fno-diagnostics-show-caret {files}</command>
  <command stage="compile">gcc -o program {files}</command>
  <command stage="run" reject="">{scratch}/program</command>
  <wrapper for="statement" file="Fragment.c">
    int main(void)
    {
    {fragment}
    }
  </wrapper>
  <env name="LC_ALL" value="C"/>
  <replace pattern="^.*: (In function|note:) .*\n"/>
  <replace pattern="^(Fragment\.c:\d+):\d+" with="$1"/>
</testConfig>
