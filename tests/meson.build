# Each test may add to this.
test_env = {
  'G_DEBUG': 'fatal-warnings,gc-friendly',
  'G_SLICE': 'always-malloc',
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}

support_dep = declare_dependency(
  link_with: static_library('support', 'support/support.c', dependencies: gassoc_dep),
  include_directories: 'support',
  dependencies: [gassoc_dep, gio_dep],
)

subdir('bench')
subdir('unit')
subdir('project')
subdir('stress')
subdir('bindings')
subdir('gtk')
