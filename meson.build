project(
  'gassoc',
  'c',
  version: '1.1.0',
  license: 'LGPL-2.1-or-later',
  meson_version: '>= 1.0.0',
  # c2x is C23, in the spelling that meson 1.0 knows.
  # A default_library here would also override that of a parent project.
  default_options: ['c_std=c2x', 'warning_level=2', 'buildtype=debugoptimized']
  + (meson.is_subproject() ? [] : ['default_library=both']),
)

api_version = '1.0'
glib_version = '2.74'

cc = meson.get_compiler('c')
fs = import('fs')
gnome = import('gnome')

oldest_compiler = {'gcc': '16', 'clang': '22'}.get(cc.get_id(), '0')
if cc.version().version_compare('<' + oldest_compiler)
  error('gassoc needs GCC 16 or Clang 22, and this is', cc.get_id(), cc.version() + '. Name another in CC.')
endif

glib_macro = 'GLIB_VERSION_' + glib_version.underscorify()
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=' + glib_macro,
  '-DGLIB_VERSION_MAX_ALLOWED=' + glib_macro,
  '-Wdeclaration-after-statement',
  '-Wformat=2',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wundef',
  '-Wwrite-strings',
  language: 'c',
)

# A subproject builds only the library, unless it is asked for more.
features = {}
foreach name : ['tests', 'examples', 'gtk', 'introspection', 'vapi', 'docs']
  features += {name: get_option(name).disable_auto_if(meson.is_subproject())}
endforeach

# The GIR and the docs are made by running a program against the shared library.
can_scan = get_option('default_library') != 'static' and get_option('b_sanitize') == 'none'
foreach name : ['introspection', 'docs']
  features += {
    name: features[name].require(
      can_scan,
      error_message: 'it needs a shared library, built without sanitizers',
    ),
  }
endforeach

gobject_dep = dependency('gobject-2.0', version: '>= ' + glib_version)
gio_dep = dependency('gio-2.0', required: features['tests'].allowed() ? features['tests'] : features['examples'])
gtk4_dep = dependency('gtk4', version: '>= 4.8', required: features['gtk'])

subdir('gassoc')
subdir('docs')

if features['tests'].allowed()
  subdir('tests')
endif
