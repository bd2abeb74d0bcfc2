<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example/Form">
    <file>form.ui</file>
  </gresource>
</gresources>
