has_gir = (
  dependency('gobject-introspection-1.0', required: features['introspection']).found()
  and find_program('g-ir-scanner', required: features['introspection']).found()
)

if has_gir
  gir = gnome.generate_gir(
    libgassoc,
    sources: [public_headers, version_header, sources],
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
endif
