package body Roman is
   Symbols : constant String := "M CMD CDC XCL XLX IXV IVI ";
   Weights : constant array (1 .. 13) of Number :=
     (1_000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1);

   function Image (Item : Number) return String is
      Index : Positive := Weights'First;
   begin
      while Weights (Index) > Item loop
         Index := Index + 1;
      end loop;

      declare
         Last : constant Positive := 2 * Index - Boolean'Pos (Symbols (2 * Index) = ' ');
         Symbol : constant String := Symbols (2 * Index - 1 .. Last);
      begin
         if Item = Weights (Index) then
            return Symbol;
         end if;
         return Symbol & Image (Item - Weights (Index));
      end;
   end Image;

   function Value (Numeral : String) return Number is
   begin
      for Candidate in Number loop
         if Image (Candidate) = Numeral then
            return Candidate;
         end if;
      end loop;
      raise Bad_Numeral;
   end Value;
end Roman;
