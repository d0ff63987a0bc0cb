<?xml version="1.0" encoding="UTF-8"?>
<regression version="1">
  <test tool="clang" id="tests/extensions/tests.xml::nested-function" status="fail" reason="only GCC has nested functions"/>
  <test tool="gcc" id="tests/extensions/tests.xml::overloading" status="fail" reason="only Clang overloads in C"/>
</regression>
