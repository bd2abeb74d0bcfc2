<schemalist>
  <schema id="org.example.gassoc" path="/org/example/gassoc/">
    <key name="count" type="i">
      <default>3</default>
    </key>
  </schema>
</schemalist>
