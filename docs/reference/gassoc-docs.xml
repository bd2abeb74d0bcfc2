<?xml version="1.0"?>
<!DOCTYPE book PUBLIC "-//OASIS//DTD DocBook XML V4.3//EN"
  "http://www.oasis-open.org/docbook/xml/4.3/docbookx.dtd">
<book id="index" xmlns:xi="http://www.w3.org/2003/XInclude">
  <bookinfo>
    <title>gassoc</title>
    <releaseinfo>Associated objects and categories for GObject</releaseinfo>
  </bookinfo>

  <xi:include href="manual.xml"/>

  <part id="reference">
    <title>Reference</title>
    <chapter id="reference-associations">
      <title>Associations</title>
      <xi:include href="xml/gassoc-key.xml"/>
      <xi:include href="xml/gassoc-policy.xml"/>
      <xi:include href="xml/gassoc-association.xml"/>
      <xi:include href="xml/gassoc-scalar.xml"/>
      <xi:include href="xml/gassoc-class-value.xml"/>
    </chapter>
    <chapter id="reference-categories">
      <title>Categories</title>
      <xi:include href="xml/gassoc-category.xml"/>
      <xi:include href="xml/gassoc-property.xml"/>
      <xi:include href="xml/gassoc-signal.xml"/>
      <xi:include href="xml/gassoc-method.xml"/>
      <xi:include href="xml/gassoc-protocol.xml"/>
      <xi:include href="xml/gassoc-override.xml"/>
      <xi:include href="xml/gassoc-gtk.xml"/>
    </chapter>
    <chapter id="reference-other">
      <title>Everything else</title>
      <xi:include href="xml/gassoc-define.xml"/>
      <xi:include href="xml/gassoc-error.xml"/>
      <xi:include href="xml/gassoc-debug.xml"/>
      <xi:include href="xml/gassoc-script.xml"/>
      <xi:include href="xml/gassoc-version.xml"/>
    </chapter>
  </part>

  <index id="api-index-full">
    <title>Index</title>
    <xi:include href="xml/api-index-full.xml"/>
  </index>
  <xi:include href="xml/annotation-glossary.xml"/>
</book>
