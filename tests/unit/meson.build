schemas = gnome.compile_schemas(depend_files: 'org.example.gassoc.gschema.xml', build_by_default: true)
unit_env = test_env + {'GSETTINGS_SCHEMA_DIR': meson.current_build_dir()}

fixtures_dep = declare_dependency(
  link_with: static_library('fixtures', 'dynamic.c', 'fixtures.c', 'forwarding.c', 'stepped.c', dependencies: support_dep),
  dependencies: support_dep,
)

unit_tests = [
  'adapter',
  'association',
  'class-value',
  'computed',
  'cycles',
  'define',
  'dependency',
  'describe',
  'dynamic-type',
  'finalize',
  'fundamental',
  'install',
  'interface',
  'interface-target',
  'key',
  'lifetime',
  'limit',
  'listing',
  'method',
  'policy',
  'property',
  'property-key',
  'property-target',
  'property-types',
  'property-users',
  'pspec',
  'reflection',
  'refusal',
  'report',
  'scalar',
  'shortcut',
  'signal',
  'snapshot',
  'sweep',
  'value',
  'weak',
]

dot = find_program('dot', required: false)
if dot.found()
  unit_tests += 'dot'
endif

extra_env = {
  # A finalize that does not chain up leaks the object's qdata.
  'finalize': {'ASAN_OPTIONS': 'detect_leaks=0'},
  # GLib leaks its table of quarks on purpose when it outgrows it, as a thousand new types make it do.
  'limit': {'ASAN_OPTIONS': 'detect_leaks=0'},
}

foreach name : unit_tests
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: fixtures_dep),
    env: unit_env + extra_env.get(name, {}),
    depends: schemas,
    suite: 'unit',
    timeout: 120,
  )
endforeach

# It stands between the shared library and GLib.
if get_option('default_library') != 'static'
  test(
    'unsupported',
    executable(
      'test-unsupported',
      'test-unsupported.c',
      dependencies: [fixtures_dep, dependency('dl')],
      export_dynamic: true,
    ),
    env: unit_env,
    suite: 'unit',
  )
endif

test(
  'manager',
  executable(
    'test-manager',
    [
      'test-manager.c',
      '../../gassoc/base/gassoc-platform.c',
      '../../gassoc/storage/gassoc-lock.c',
      '../../gassoc/storage/gassoc-manager.c',
    ],
    dependencies: [gobject_dep, dependency('dl')],
    include_directories: root_inc,
  ),
  env: unit_env,
  suite: 'unit',
)
