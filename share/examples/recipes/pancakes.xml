<?xml version="1.0" encoding="UTF-8"?>
<recipe name="Pancakes" serves="2">
  <ingredient amount="300" unit="ml">milk</ingredient>
  <ingredient amount="125" unit="g">flour</ingredient>
  <ingredient amount="1">eggs</ingredient>
  <ingredient>salt</ingredient>
</recipe>
