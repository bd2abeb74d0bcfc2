has_gir = (
  dependency('gobject-introspection-1.0', required: features['introspection']).found()
  and find_program('g-ir-scanner', required: features['introspection']).found()
)

if has_gir
  gir = gnome.generate_gir(
    libgassoc,
    sources: [public_headers, version_header, '../script/gassoc-exports.h', sources],
    namespace: 'Gassoc',
    nsversion: api_version,
    identifier_prefix: 'Gassoc',
    symbol_prefix: 'gassoc',
    export_packages: 'gassoc',
    header: 'gassoc/gassoc.h',
    includes: 'GObject-2.0',
    extra_args: ['-DGASSOC_COMPILATION', '--quiet'],
    fatal_warnings: true,
    install: true,
  )

  subdir('python')

  gjs_path = meson.current_source_dir() / 'gjs'
  install_data('gjs/gassoc.js', 'gjs/gassoc.d.ts', install_dir: get_option('datadir') / 'gjs-1.0')
  install_data(
    'gjs/_gassoc/accessors.js',
    'gjs/_gassoc/builder.js',
    'gjs/_gassoc/calls.js',
    'gjs/_gassoc/category.js',
    'gjs/_gassoc/construction.js',
    'gjs/_gassoc/keys.js',
    'gjs/_gassoc/scalars.js',
    'gjs/_gassoc/values.js',
    install_dir: get_option('datadir') / 'gjs-1.0' / '_gassoc',
  )
  install_data('gjs/overrides/Gassoc.js', install_dir: get_option('datadir') / 'gjs-1.0' / 'overrides')
endif

has_vapi = find_program(
  'vapigen',
  required: features['vapi'].require(has_gir, error_message: 'it is made from the GIR'),
).found()

if has_vapi
  vapi_dep = gnome.generate_vapi(
    'gassoc',
    sources: [gir[0], 'vala/Gassoc-1.0-custom.vala'],
    metadata_dirs: meson.current_source_dir() / 'vala',
    packages: 'gobject-2.0',
    install: true,
  )
endif
