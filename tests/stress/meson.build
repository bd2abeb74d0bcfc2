stress_dep = declare_dependency(
  link_with: static_library('stress', 'native.c', 'probe.c', 'stress.c', dependencies: support_dep),
  include_directories: '.',
  dependencies: [support_dep, dependency('threads'), dependency('gmodule-no-export-2.0')],
)

stress_tests = [
  'class-init',
  'collector',
  'dispose',
  'first-use',
  'inheritance',
  'install',
  'lookup',
  'map',
  'one-key',
  'reentry',
  'teardown',
  'toggle',
  'walk',
  'weak',
  'weak-context',
  'weak-delivery',
  'weak-notify',
]

plugins = []
if get_option('default_library') != 'static'
  stress_tests += ['definition', 'module']
  foreach name, source : {
    'constructor': 'constructor.c',
    'definition-first': 'definition.c',
    'definition-second': 'definition.c',
  }
    plugins += shared_module(name, source, name_prefix: '', dependencies: [gassoc_dep, gio_dep])
  endforeach
  plugins += shared_module('plugin-linked', 'plugin.c', name_prefix: '', dependencies: gassoc_dep)
  plugins += shared_module(
    'plugin-embedded',
    'plugin.c',
    name_prefix: '',
    objects: libgassoc.extract_all_objects(recursive: false),
    # Otherwise the plugin's calls would go to the program's copy of the library.
    link_args: static_link_args + '-Wl,-Bsymbolic-functions',
    dependencies: gobject_dep,
    include_directories: root_inc,
  )
endif

stress_sources = {
  'model': files(
    'model/class-values.c',
    'model/model.c',
    'model/operations.c',
    'model/scalars.c',
    'model/test-model.c',
    'model/values.c',
  ),
}
foreach name : stress_tests
  stress_sources += {name: 'test-@0@.c'.format(name)}
endforeach

foreach name, test_sources : stress_sources
  test(
    name,
    # Modules call back into the program.
    executable('test-' + name, test_sources, dependencies: stress_dep, export_dynamic: name == 'definition'),
    depends: plugins,
    env: test_env,
    suite: 'stress',
    timeout: 300,
  )
endforeach

# .ci/threads runs it under the leak checkers.
executable('leaks', 'leaks.c', dependencies: stress_dep)
