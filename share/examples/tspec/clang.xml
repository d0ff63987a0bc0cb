<testConfig tool="clang">
  <command stage="check">clang -fsyntax-only -fno-caret-diagnostics {files}</command>
  <command stage="compile">clang -o program {files}</command>
  <command stage="run" reject="">{scratch}/program</command>
  <wrapper for="statement" file="Fragment.c">
    int main(void)
    {
    {fragment}
    }
  </wrapper>
  <replace pattern="^(Fragment\.c:\d+):\d+" with="$1"/>
</testConfig>
