# Each test may add to this.
test_env = {
  'G_DEBUG': 'fatal-warnings,gc-friendly',
  'G_SLICE': 'always-malloc',
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}

# What ThreadSanitizer cannot see for itself has to be part of each program.
tsan_shim = []
if get_option('b_sanitize') == 'thread'
  tsan_shim = static_library('tsan-shim', 'support/tsan-shim.c', dependencies: gobject_dep)
endif

support_dep = declare_dependency(
  link_whole: tsan_shim,
  link_with: static_library('support', 'support/checks.c', 'support/support.c', dependencies: gassoc_dep),
  include_directories: 'support',
  dependencies: [gassoc_dep, gio_dep],
)

subdir('bench')
subdir('unit')
subdir('project')
subdir('stress')
subdir('bindings')
subdir('gtk')
subdir('libraries')
subdir('recipes')
subdir('hosts')
subdir('leaving')
subdir('acting')
