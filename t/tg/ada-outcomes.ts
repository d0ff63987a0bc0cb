-- Every explanation, and every way to write a clause.
Context with Ada.Text_IO; use Ada.Text_IO;
	with Ada.IO_Exceptions;
EXCEPTIONS Listed, -- declared below
           Tasking_Error;
define  Listed, Odd_One : exception;
        Exception_Seen : Boolean := False;
        Count : Integer := 0;

        procedure Throw (Id : Ada.Exceptions.Exception_Id) is
        begin
           Exception_Seen := True;
           Ada.Exceptions.Raise_Exception (Id, "on purpose");
        end Throw;

code    Put_Line ("arguments:" & Integer'Image (Ada.Command_Line.Argument_Count));

        if Count = 0 then
           Count := 1;
        end if;

***** (1) "Größe" € #1
define  Local : Integer;
prepare Local := 2;
-- A comment in column 1 does not end the chunk.

        Local := Local + Count;
test
	Count := Local * 2;
pass    Count > 5 -- nor does this one break it
        and then Count = 6
***** false
test    Count := Count + 1;
PASS    =>, Count = 0
cleanup Put_Line (Boolean'Image (Driver_Internals.Failed) & " " & Driver_Internals.Taken_Path);
***** spelled as here
test    Throw (Odd_One'Identity);
pass    exception odd_ONE -- a comment
cleanup Put_Line (Boolean'Image (Driver_Internals.Passed and Driver_Internals.Path_Was ("Odd_One")));
***** unexpected
test    Throw (Program_Error'Identity);
pass    =>  -- a comment
***** missing
test    null;
pass    exception Constraint_Error
pass    exception Storage_Error
***** the second of one path
test    Throw (Name_Error'Identity);
pass    exception Ada.IO_Exceptions.Name_Error, Count < 0
pass    exception Ada.IO_Exceptions.Name_Error, Exception_Seen
***** a word that starts like a keyword
test    null;
pass    Exception_Seen
***** listed
test    Throw (Listed'Identity);
pass    =>
***** plain
test    null;
pass=>
