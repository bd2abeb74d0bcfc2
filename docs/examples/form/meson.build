form = executable(
  'form',
  'form.c',
  gnome.compile_resources('form-resources', 'form.gresource.xml'),
  dependencies: [gassoc_dep, gtk4_dep],
)
