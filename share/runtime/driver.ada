procedure Driver_Put_Line (Driver_Text : String);
procedure Driver_New_Line;

--  Names that the script's context makes visible must not clash with ours: so there is no use
--  clause here, and no subprogram with a common name and profile.
package Driver_Internals is
   package Events renames Ada.Exceptions;

   --  For scripts. The functions speak of the latest test case.
   Program_Terminate : exception;
   function Passed return Boolean;
   function Failed return Boolean;
   function Taken_Path return String;
   function Path_Was (Path : String) return Boolean;

   --  For the generated code. A step is a test case, or a code part with the number 0.
   type Part is (Define_Part, Prepare_Part, Test_Part, Result_Part, Cleanup_Part, Code_Part);

   --  Gives an exception its name in the script, for this step or, outside any, for all.
   procedure Spell (Id : Events.Exception_Id; Name : String);
   function Starts (Number, Line : Natural; Title : String) return Boolean;
   procedure Enter (Next : Part; Line : Natural);
   function Always return Boolean;
   procedure Take (Event : Events.Exception_Occurrence);
   function Tries (Line : Natural; Id : Events.Exception_Id := Events.Null_Id) return Boolean;
   procedure Meet_Path;
   procedure Meet_Predicate;
   procedure Judge (Expected : String);
   procedure Catch (Event : Events.Exception_Occurrence);
   procedure End_Step;
   procedure Finish;
end Driver_Internals;

package body Driver_Internals is
   package Settings renames Driver_Settings;
   use type Settings.Mode, Events.Exception_Id;

   LF : constant Character := Character'Val (10);
   Stdout : constant := 1;
   Stderr : constant := 2;
   Error_Status : constant := 255;

   type Text is access String;
   Empty : constant Text := new String'("");

   type Spelling;
   type Spelling_List is access Spelling;
   type Spelling is record
      Id : Events.Exception_Id;
      Name : Text;
      Next : Spelling_List;
   end record;

   type Progress is (No_Path, Path_Only, Met_By_Path, Met_By_Predicate);

   --  What a line of TAP will say.
   type Outcome is record
      Is_Failure, Is_Error : Boolean := False;
      Message : Text := Empty;
      Line : Natural := 0;
   end record;

   Spellings, Global_Spellings : Spelling_List;
   Current : Part := Code_Part;
   Current_Number, Current_Line, Clause_Line : Natural := 0;
   Current_Title, Taken_Message : Text := Empty;
   Taken : Events.Exception_Id := Events.Null_Id;
   Taken_Name : Text := Empty;
   Reached : Progress := No_Path;
   Is_Judged, Has_Passed : Boolean := False;
   Of_Case, Of_Code : Outcome;
   Any_Case_Ran, Any_Failure, Any_Error, Is_Stopped : Boolean := False;
   TAP_Descriptor : Integer := Stdout;

   --  0 once the run is finished. The export makes it static, for Refuse_Exit.
   Running_Process : Integer := 0;
   pragma Export (C, Running_Process, "tg_running_process");

   function C_Process_Id return Integer;
   pragma Import (C, C_Process_Id, "getpid");

   function Digits_Of (Number : Natural) return String is
      Padded : constant String := Natural'Image (Number);
   begin
      return Padded (2 .. Padded'Last);
   end Digits_Of;

   function Case_Folded (Item : String) return String is
      Result : String := Item;
   begin
      for I in Result'Range loop
         if Result (I) in 'A' .. 'Z' then
            Result (I) := Character'Val (Character'Pos (Result (I)) + 32);
         end if;
      end loop;
      return Result;
   end Case_Folded;

   --  On one line, with a backslash before each backslash and Special.
   function Escaped (Item : String; Special : Character) return String is
      Result : String (1 .. 2 * Item'Length);
      Last : Natural := 0;
   begin
      for I in Item'Range loop
         if Item (I) = '\' or else Item (I) = Special then
            Last := Last + 1;
            Result (Last) := '\';
         end if;

         Last := Last + 1;
         Result (Last) := Item (I);
         if Item (I) < ' ' then
            Result (Last) := ' ';
         end if;
      end loop;
      return Result (1 .. Last);
   end Escaped;

   procedure Write_Line (Descriptor : Integer; Item : String) is
      function C_Write (Descriptor : Integer; Bytes : String; Size : Long_Integer)
         return Long_Integer;
      pragma Import (C, C_Write, "write");

      Line : constant String (1 .. Item'Length + 1) := Item & LF;
      Done : Natural := 0;
      Count : Long_Integer;
   begin
      while Done < Line'Last loop
         Count :=
           C_Write (Descriptor, Line (Done + 1 .. Line'Last), Long_Integer (Line'Last - Done));
         exit when Count <= 0;
         Done := Done + Natural (Count);
      end loop;
   end Write_Line;

   --  Tested code that calls exit must not choose the status. C calls this, so it cannot reach
   --  anything on the driver's stack.
   procedure Refuse_Exit is
      procedure C_Flush (Stream : System.Address := System.Null_Address);
      pragma Import (C, C_Flush, "fflush");
      procedure C_Write (Descriptor : Integer; Bytes : String; Size : Long_Integer);
      pragma Import (C, C_Write, "write");
      procedure C_Leave (Status : Integer);
      pragma Import (C, C_Leave, "_exit");

      Message : constant String := "The run ended before its summary." & Character'Val (10);
   begin
      if Running_Process = C_Process_Id then
         C_Flush;
         C_Write (Stderr, Message, Message'Length);
         C_Leave (Error_Status);
      end if;
   end Refuse_Exit;

   --  Code_Address, unlike Access, needs no executable stack.
   procedure Guard_Exit is
      procedure C_At_Exit (Handler : System.Address);
      pragma Import (C, C_At_Exit, "atexit");
   begin
      Running_Process := C_Process_Id;
      C_At_Exit (Refuse_Exit'Code_Address);
   end Guard_Exit;

   --  TAP keeps stdout to itself: all else that is printed goes to stderr.
   procedure Start_TAP is
      function C_Dup (Descriptor : Integer) return Integer;
      pragma Import (C, C_Dup, "dup");
      function C_Dup2 (From, To : Integer) return Integer;
      pragma Import (C, C_Dup2, "dup2");
   begin
      TAP_Descriptor := C_Dup (Stdout);
      if TAP_Descriptor <= Stderr or else C_Dup2 (Stderr, Stdout) < 0 then
         raise Program_Error;
      end if;

      Write_Line (TAP_Descriptor, "TAP version 13");
      Write_Line (TAP_Descriptor,
                  "1.." & Digits_Of (Settings.Case_Count + Boolean'Pos (Settings.Has_Code)));
      Write_Line (TAP_Descriptor, "# suite: " & Escaped (Settings.Script, '\'));
   end Start_TAP;

   --  A failure starts a new line, in case stderr is mixed in and has left one open.
   procedure Write_Point (Number : Natural; Title : String; Result : Outcome; Ran : Boolean) is
      Name : constant String := "ok " & Digits_Of (Number) & " - " & Escaped (Title, '#');
   begin
      if Result.Is_Failure or else Result.Is_Error then
         Write_Line (TAP_Descriptor, LF & "not " & Name & LF & "  ---");
         if Result.Is_Error then
            Write_Line (TAP_Descriptor, "  status: error");
         end if;
         Write_Line (TAP_Descriptor,
                     "  message: """ & Escaped (Result.Message.all, '"') & """" & LF &
                     "  file: """ & Escaped (Settings.Script, '"') & """" & LF &
                     "  line: " & Digits_Of (Result.Line) & LF & "  ...");
      elsif Ran then
         Write_Line (TAP_Descriptor, Name);
      else
         Write_Line (TAP_Descriptor, Name & " # SKIP the run was stopped");
      end if;
   end Write_Point;

   --  Keeps a problem for TAP, or else names its place on stderr.
   procedure Note (Result : in out Outcome; Line : Natural; Message, Detail : String) is
   begin
      if Detail /= "" then
         Note (Result, Line, Message & ": " & Detail, "");
      elsif not Settings.Speaks_TAP then
         Write_Line (Stderr, Settings.Script & ":" & Digits_Of (Line) & ": " & Message);
      elsif Result.Line = 0 then
         Result.Line := Line;
         Result.Message := new String'(Message);
      else
         Result.Message := new String'(Result.Message.all & "; " & Message);
      end if;
   end Note;

   procedure Spell (Id : Events.Exception_Id; Name : String) is
   begin
      Spellings := new Spelling'(Id, new String'(Name), Spellings);
   end Spell;

   function Name_Of (Id : Events.Exception_Id) return String is
      Known : Spelling_List := Spellings;
   begin
      while Known /= null loop
         if Known.Id = Id then
            return Known.Name.all;
         end if;
         Known := Known.Next;
      end loop;
      return Events.Exception_Name (Id);
   end Name_Of;

   function Passed return Boolean is
   begin
      return Has_Passed;
   end Passed;

   function Failed return Boolean is
   begin
      return Any_Case_Ran and then not Has_Passed;
   end Failed;

   function Taken_Path return String is
   begin
      return Taken_Name.all;
   end Taken_Path;

   function Path_Was (Path : String) return Boolean is
   begin
      return Case_Folded (Path) = Case_Folded (Taken_Path)
        or else (Taken /= Events.Null_Id
                 and then Case_Folded (Path) = Case_Folded (Events.Exception_Name (Taken)));
   end Path_Was;

   function Starts (Number, Line : Natural; Title : String) return Boolean is
      Nothing : Outcome;
   begin
      if Is_Stopped then
         if Settings.Speaks_TAP and then Number > 0 then
            Write_Point (Number, Title, Nothing, Ran => False);
         end if;
         return False;
      end if;

      Global_Spellings := Spellings;
      Current_Number := Number;
      Enter (Code_Part, Line);
      if Number > 0 then
         Current := Define_Part;
         Current_Title := new String'(Title);
         Taken := Events.Null_Id;
         Taken_Name := Empty;
         Taken_Message := Empty;
         Reached := No_Path;
         Is_Judged := False;
         Has_Passed := False;
         Of_Case := Nothing;
         Any_Case_Ran := True;
      end if;
      return True;
   end Starts;

   procedure Enter (Next : Part; Line : Natural) is
   begin
      Current := Next;
      Current_Line := Line;
      if Next = Result_Part then
         Clause_Line := Line;
         if Taken = Events.Null_Id then
            Taken_Name := new String'("=>");
         end if;
      end if;
   end Enter;

   function Always return Boolean is
   begin
      return True;
   end Always;

   procedure Take (Event : Events.Exception_Occurrence) is
   begin
      Taken := Events.Exception_Identity (Event);
      Taken_Name := new String'(Name_Of (Taken));
      Taken_Message := new String'(Events.Exception_Message (Event));
   end Take;

   function Tries (Line : Natural; Id : Events.Exception_Id := Events.Null_Id) return Boolean is
   begin
      if Id /= Taken or else Reached >= Met_By_Path then
         return False;
      end if;

      if Reached = No_Path then
         Clause_Line := Line;
      end if;
      Current_Line := Line;
      Reached := Path_Only;
      return True;
   end Tries;

   procedure Meet_Path is
   begin
      Reached := Met_By_Path;
   end Meet_Path;

   procedure Meet_Predicate is
   begin
      Reached := Met_By_Predicate;
   end Meet_Predicate;

   function Explanation (Expected : String) return String is
      Path : constant String := "path `" & Taken_Path & "' ";
   begin
      case Reached is
         when No_Path => return Path & "when `" & Expected & "' was expected";
         when Path_Only => return Path & "was taken, but predicate is FALSE";
         when Met_By_Path => return Path & "was taken";
         when Met_By_Predicate => return Path & "was taken and predicate is TRUE";
      end case;
   end Explanation;

   procedure Show (Level : Settings.Mode; Verdict, Why : String) is
      Label : constant String := "(" & Digits_Of (Current_Number) & ") ";
   begin
      if Settings.Speaks_TAP or else Level = Settings.Off then
         null;
      elsif Level = Settings.Numbers then
         Driver_Put_Line (Label & Verdict);
      else
         Driver_Put_Line (Label & " " & Current_Title.all);
         Driver_Put_Line ("      ..." & Verdict);
         if Level = Settings.Full then
            Driver_Put_Line ("         (" & Why & ")");
         end if;
      end if;
   end Show;

   procedure Judge (Expected : String) is
      Why : constant String := Explanation (Expected);
   begin
      Is_Judged := True;
      Has_Passed := Reached >= Met_By_Path;
      Current := Cleanup_Part;
      if Has_Passed then
         Show (Settings.Passing, "pass.", Why);
         return;
      end if;

      Of_Case.Is_Failure := True;
      Any_Failure := True;
      Is_Stopped := Settings.Stops_On_Failure;
      Show (Settings.Failing, "FAIL.", Why);
      if Settings.Speaks_TAP or else Settings.Failing /= Settings.Off then
         Note (Of_Case, Clause_Line, Why, Taken_Message.all);
      end if;
   end Judge;

   procedure Report_Error (What, Detail : String) is
      Name : constant String := Case_Folded (Part'Image (Current));
      Start : constant String := What & " in " & Name (1 .. Name'Last - 5) & " part";

      procedure Report (Result : in out Outcome; Message : String) is
      begin
         Result.Is_Error := True;
         if not Settings.Speaks_TAP then
            Driver_Put_Line ("ERROR: " & Message & ".");
         end if;
         Note (Result, Current_Line, Message, Detail);
      end Report;
   begin
      Any_Error := True;
      Is_Stopped := Is_Stopped or else Settings.Stops_On_Error;
      if Current = Code_Part then
         Report (Of_Code, Start & " at line " & Digits_Of (Current_Line));
      else
         Report (Of_Case, Start & " of test case " & Digits_Of (Current_Number));
      end if;
   end Report_Error;

   procedure Catch (Event : Events.Exception_Occurrence) is
      Id : constant Events.Exception_Id := Events.Exception_Identity (Event);
   begin
      if Id = Program_Terminate'Identity and then Current >= Cleanup_Part then
         Is_Stopped := True;
      else
         Report_Error ("exception " & Name_Of (Id) & " raised", Events.Exception_Message (Event));
      end if;
   end Catch;

   procedure End_Step is
   begin
      Spellings := Global_Spellings;
      if Current_Number = 0 then
         return;
      end if;

      if not Is_Judged and then not Of_Case.Is_Error then
         Report_Error ("return", "");
      end if;
      if Settings.Speaks_TAP then
         Write_Point (Current_Number, Current_Title.all, Of_Case, Ran => True);
      end if;
   end End_Step;

   function Total_Word return String is
   begin
      if Any_Error and then Settings.Stops_On_Error then
         return "UNDEFINED";
      elsif Any_Failure then
         return "FAIL";
      else
         return "pass";
      end if;
   end Total_Word;

   procedure Finish is
   begin
      if not Settings.Speaks_TAP then
         Driver_New_Line;
         if Any_Error then
            Driver_Put_Line ("Total test result: " & Total_Word & ",");
            Driver_Put_Line ("there were errors.");
         else
            Driver_Put_Line ("Total test result: " & Total_Word & ".");
         end if;
         Driver_New_Line;
      elsif Settings.Has_Code then
         Write_Point (Settings.Case_Count + 1, "code parts", Of_Code, Ran => Any_Case_Ran);
      end if;

      Running_Process := 0;
      if Any_Error then
         Ada.Command_Line.Set_Exit_Status (Error_Status);
      else
         Ada.Command_Line.Set_Exit_Status (Boolean'Pos (Any_Failure));
      end if;
   end Finish;
begin
   Guard_Exit;
   if Settings.Speaks_TAP then
      Start_TAP;
   end if;
end Driver_Internals;
