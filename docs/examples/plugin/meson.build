gmodule_dep = dependency('gmodule-no-export-2.0')

stopwatch = shared_module('stopwatch', 'stopwatch.c', name_prefix: '', dependencies: [gassoc_dep, gtk4_dep, gmodule_dep])

plugin_host = executable(
  'plugin-host',
  'plugin-host.c',
  c_args: '-DDEFAULT_PLUGIN="@0@"'.format(stopwatch.full_path()),
  dependencies: [gtk4_dep, gmodule_dep],
)
