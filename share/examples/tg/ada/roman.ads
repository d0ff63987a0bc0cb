--  Roman numerals, from I to MMMCMXCIX.
package Roman is
   subtype Number is Integer range 1 .. 3_999;

   Bad_Numeral : exception;

   function Image (Item : Number) return String;

   --  Raises Bad_Numeral for all that Image does not write.
   function Value (Numeral : String) return Number;
end Roman;
