version_parts = meson.project_version().split('.')
header_dir = 'gassoc-' + api_version / 'gassoc'
root_inc = include_directories('..')

version_header = configure_file(
  input: 'gassoc-version.h.in',
  output: 'gassoc-version.h',
  configuration: {'MAJOR': version_parts[0], 'MINOR': version_parts[1], 'MICRO': version_parts[2]},
)

public_headers = files(
  'gassoc-association.h',
  'gassoc-category.h',
  'gassoc-class-value.h',
  'gassoc-debug.h',
  'gassoc-define.h',
  'gassoc-error.h',
  'gassoc-key.h',
  'gassoc-macros.h',
  'gassoc-method.h',
  'gassoc-override.h',
  'gassoc-policy.h',
  'gassoc-property.h',
  'gassoc-protocol.h',
  'gassoc-scalar.h',
  'gassoc-script.h',
  'gassoc-signal.h',
  'gassoc.h',
)
install_headers(public_headers, version_header, 'gassoc-gtk.h', subdir: header_dir)

# What the shared library exports. A test compares the two.
symbols_file = files('gassoc.symbols')

# Each layer calls only those before it.
sources = files(
  'base/gassoc-convert.c',
  'base/gassoc-error.c',
  'base/gassoc-index.c',
  'base/gassoc-instance.c',
  'base/gassoc-internals.c',
  'base/gassoc-name.c',
  'base/gassoc-platform.c',
  'base/gassoc-subtypes.c',
  'base/gassoc-type-table.c',
  'base/gassoc-type.c',
) + files(
  'storage/gassoc-cell.c',
  'storage/gassoc-lock.c',
  'storage/gassoc-manager.c',
  'storage/gassoc-map.c',
  'storage/gassoc-slot.c',
  'storage/gassoc-storage.c',
) + files(
  'association/gassoc-acquire.c',
  'association/gassoc-association.c',
  'association/gassoc-check.c',
  'association/gassoc-class-value.c',
  'association/gassoc-key.c',
  'association/gassoc-kind.c',
  'association/gassoc-policy.c',
  'association/gassoc-read.c',
  'association/gassoc-release.c',
  'association/gassoc-sweep.c',
  'association/gassoc-write.c',
) + files(
  'category/gassoc-adapter.c',
  'category/gassoc-announce.c',
  'category/gassoc-callback.c',
  'category/gassoc-category.c',
  'category/gassoc-computed.c',
  'category/gassoc-dependency.c',
  'category/gassoc-dispatch.c',
  'category/gassoc-hook.c',
  'category/gassoc-implementors.c',
  'category/gassoc-inheritance.c',
  'category/gassoc-injection.c',
  'category/gassoc-install.c',
  'category/gassoc-interface.c',
  'category/gassoc-invoke.c',
  'category/gassoc-macros.c',
  'category/gassoc-makers.c',
  'category/gassoc-marshal.c',
  'category/gassoc-method.c',
  'category/gassoc-override.c',
  'category/gassoc-patch.c',
  'category/gassoc-property.c',
  'category/gassoc-pspec.c',
  'category/gassoc-registry.c',
  'category/gassoc-selector.c',
  'category/gassoc-signal.c',
  'category/gassoc-signature.c',
  'category/gassoc-stored.c',
  'category/gassoc-thunk.c',
  'category/gassoc-tree.c',
  'category/gassoc-uninstall.c',
  'category/gassoc-walk.c',
  'category/gassoc-watch.c',
) + files(
  'script/gassoc-acting.c',
  'script/gassoc-anchor.c',
  'script/gassoc-call.c',
  'script/gassoc-closures.c',
  'script/gassoc-collectors.c',
  'script/gassoc-default.c',
  'script/gassoc-fetch.c',
  'script/gassoc-functions.c',
  'script/gassoc-generics.c',
  'script/gassoc-gjs.c',
  'script/gassoc-results.c',
  'script/gassoc-runtimes.c',
  'script/gassoc-script.c',
  'script/gassoc-widgets.c',
  'script/gassoc-window.c',
) + files(
  'debug/gassoc-cycles.c',
  'debug/gassoc-describe.c',
  'debug/gassoc-dot.c',
  'debug/gassoc-graph.c',
  'debug/gassoc-report.c',
  'debug/gassoc-text.c',
)

# Classes keep pointers to the library's code, so whatever holds that code must never be unloaded.
link_args = ['-Wl,-z,nodelete']

# Some 32-bit targets have their 64-bit atomics in a library.
if not cc.links(
  '#include <stdatomic.h>\n_Atomic long long n;\nint main (void) { return atomic_exchange (&n, 1); }',
  name: '64-bit atomics',
)
  link_args += '-latomic'
endif

# Nothing calls the code that runs at load time, so a static link has to ask for it.
static_link_args = link_args + ['-Wl,-u,gassoc_report_read_flags', '-Wl,-u,gassoc_runtimes_register', '-ldl']

speed_args = cc.get_supported_arguments(
  # Cheaper calls into GLib and within the library.
  '-fno-plt',
  '-fno-semantic-interposition',
  # A get is so short that its alignment is a tenth of it.
  '-falign-functions=64',
)

assertion_args = get_option('assertions') ? [] : ['-DG_DISABLE_ASSERT']

libgassoc = library(
  'gassoc-' + api_version,
  sources,
  version: '0.@0@.@1@'.format(version_parts[1], version_parts[2]),
  c_args: ['-DGASSOC_COMPILATION', '-DG_LOG_DOMAIN="Gassoc"', speed_args, assertion_args],
  # A second copy of the library in the process must not take over this one's calls to itself.
  link_args: link_args + ['-Wl,-Bsymbolic-functions'],
  dependencies: [gobject_dep, dependency('dl')],
  include_directories: root_inc,
  gnu_symbol_visibility: 'hidden',
  install: true,
)

# Without a shared library every link is static, whether or not the consumer says so.
public_link_args = get_option('default_library') == 'static' ? static_link_args : []

gassoc_dep = declare_dependency(
  link_with: libgassoc,
  link_args: public_link_args,
  dependencies: gobject_dep,
  include_directories: root_inc,
)
meson.override_dependency('gassoc', gassoc_dep)

# The file finds its prefix from its own place, so that the prefix can be moved. /usr stays literal,
# for pkg-config to recognise the system's directories.
pc_prefix = get_option('prefix')
if pc_prefix != '/usr' and not fs.is_absolute(get_option('libdir'))
  pc_prefix = '${pcfiledir}/..'
  foreach component : get_option('libdir').split('/')
    pc_prefix += '/..'
  endforeach
endif

configure_file(
  input: '../gassoc.pc.in',
  output: 'gassoc.pc',
  configuration: {
    'PREFIX': pc_prefix,
    'LIBDIR': '${prefix}' / get_option('libdir'),
    'INCLUDEDIR': '${prefix}' / get_option('includedir'),
    'VERSION': meson.project_version(),
    'API_VERSION': api_version,
    'GLIB_VERSION': glib_version,
    'LIBS': ' '.join(['-lgassoc-' + api_version] + public_link_args),
    'PRIVATE_LIBS': ' '.join(static_link_args),
  },
  install_dir: get_option('libdir') / 'pkgconfig',
)

subdir('bindings')
