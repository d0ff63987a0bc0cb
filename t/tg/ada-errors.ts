error_handling continue
context with Ada.Text_IO; use Ada.Text_IO;
define  function Broken return Boolean is
        begin
           return Boolean'Value ("maybe");
        end Broken;
***** define
define  Flag : constant Boolean := Broken;
test    null;
pass    Flag
***** prepare
prepare raise Program_Error;
test    Put_Line ("must not run");
pass    =>
cleanup Put_Line ("cleaned");
***** result
test    null;
pass    Broken
***** cleanup
test    null;
pass    =>
cleanup raise Storage_Error;
code    raise Tasking_Error;
***** return
test    return;
pass    =>
***** last
test    null;
pass    =>
