<?xml version="1.0" encoding="UTF-8"?>
<order date="2026-05-04">
  <customer>Harbour Books</customer>
  <card>4111111111111111</card>
  <item>
    <product>Paper, A4</product>
    <quantity>20</quantity>
    <price>4.90</price>
    <discount>10</discount>
  </item>
</order>
