<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example/Browser">
    <file>browser.ui</file>
  </gresource>
</gresources>
