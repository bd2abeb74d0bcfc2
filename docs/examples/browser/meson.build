browser = executable(
  'browser',
  'browser.c',
  'browser-info.c',
  gnome.compile_resources('browser-resources', 'browser.gresource.xml'),
  dependencies: [gassoc_dep, gtk4_dep],
)

browser_script = files('browser.py')
