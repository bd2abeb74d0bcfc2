manual = custom_target(
  output: 'manual.xml',
  input: [symbols_file, manual_pages],
  command: [find_program('manual.py'), '@OUTPUT@', '@INPUT@'],
  build_by_default: true, # an install runs gtk-doc without building its inputs
)

reference = gnome.gtkdoc(
  'gassoc',
  main_xml: 'gassoc-docs.xml',
  src_dir: include_directories('../../gassoc'),
  ignore_headers: ['gassoc.h', 'gassoc-macros.h', 'base', 'storage', 'association', 'category', 'script', 'debug', 'bindings'],
  content_files: manual,
  html_assets: files('../browser.png', '../form.png'),
  dependencies: gassoc_dep,
  scan_args: ['--rebuild-sections', '--rebuild-types', '--ignore-decorators=GASSOC_API|GASSOC_AVAILABLE_IN_1_1'],
  mkdb_args: ['--name-space=gassoc', '--ignore-files=bindings gassoc-acting.c gassoc-fetch.c gassoc-gjs.c'],
  install: true,
)
