<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.example.Badge" path="/org/example/badge/">
    <key name="count" type="i">
      <default>6</default>
    </key>
    <key name="summary" type="s">
      <default>''</default>
    </key>
  </schema>
</schemalist>
