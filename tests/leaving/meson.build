speaker_dep = declare_dependency(
  link_with: static_library('speaker', 'speaker.c', dependencies: fixtures_dep, include_directories: '../unit'),
  include_directories: '../unit',
  dependencies: fixtures_dep,
)

foreach suite, names : {
  'unit': ['callbacks', 'half-made', 'hook', 'override', 'takeover', 'uninstall'],
  'stress': ['model', 'races'],
}
  foreach name : names
    test(
      'leaving-' + name,
      executable('test-' + name, 'test-' + name + '.c', dependencies: [speaker_dep, stress_dep]),
      env: test_env,
      suite: suite,
      timeout: 300,
    )
  endforeach
endforeach

header_args = [
  '-I' + meson.project_source_root(),
  '-I' + meson.project_build_root(),
  '-isystem' + gobject_dep.get_variable('includedir') / 'glib-2.0',
  '-isystem' + gobject_dep.get_variable('libdir') / 'glib-2.0/include',
]

# The oldest standards that the header serves.
foreach language, standard : {'c': 'c11', 'c++': 'c++11'}
  if language == 'c' or add_languages('cpp', required: false, native: false)
    test(
      'override-types-' + language,
      find_program('check-types.sh'),
      args: [
        meson.get_compiler(language == 'c' ? 'c' : 'cpp').cmd_array(),
        header_args,
        ['-std=' + standard, '-x', language],
        files('override-types.c'),
      ],
      suite: 'project',
    )
  endif
endforeach

if is_variable('plugin_host') and is_variable('toolkit_deps')
  test(
    'plugin',
    xvfb_run,
    args: [
      xvfb_args,
      executable(
        'drive-plugin',
        'drive-plugin.c',
        objects: plugin_host.extract_all_objects(recursive: false),
        link_args: '-Wl,--wrap=main',
        dependencies: [toolkit_deps['gtk4'], gmodule_dep],
      ),
    ],
    env: gtk_env,
    depends: stopwatch,
    suite: 'gtk',
  )
endif

benchmark('leaving', executable('bench-leaving', 'bench-leaving.c', dependencies: bench_dep), timeout: 0)
