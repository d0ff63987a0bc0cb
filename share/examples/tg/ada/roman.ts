-- tg-gen roman.ts -o test_roman.adb && gnatmake test_roman && ./test_roman

context with Ada.Text_IO; use Ada.Text_IO;
        with Roman;

define  Result : Integer := 0;

***** (1) Value: a numeral with subtractions
test    Result := Roman.Value ("MCMXLIV");
pass    Result = 1_944

***** (2) Value: four equal symbols are refused
prepare Result := 0;
test    Result := Roman.Value ("IIII");
pass    exception Roman.Bad_Numeral, Result = 0

***** (3) Image: the longest numeral
define  Numeral : String (1 .. 15);
test    Numeral := Roman.Image (3_888);
pass    Numeral = "MMMDCCCLXXXVIII"

***** (4) Image: there is no zero
define  Zero : constant Integer := Integer'Value ("0");
test    Put_Line (Roman.Image (Zero));
pass    exception Constraint_Error
