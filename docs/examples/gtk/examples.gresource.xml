<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example">
    <file>inbox.ui</file>
    <file>menu-list.ui</file>
  </gresource>
</gresources>
