gtk3_dep = dependency('gtk+-3.0', version: '>= 3.24', required: features['gtk'])
xvfb_run = find_program('xvfb-run', required: features['gtk'])

if not (gtk4_dep.found() and xvfb_run.found())
  subdir_done()
endif

xvfb_args = ['--auto-servernum', '--server-args=-screen 0 1024x768x24 -noreset']

gtk_env = test_env + {
  # Nothing of the user's desktop takes part.
  'DBUS_SESSION_BUS_ADDRESS': 'disabled:',
  'GDK_BACKEND': 'x11',
  'GDK_DEBUG': 'gl-disable',
  'GSK_RENDERER': 'cairo',
  'GTK_A11Y': 'none',
  'GTK_MODULES': '',
  'NO_AT_BRIDGE': '1',
  'XDG_CONFIG_HOME': meson.current_build_dir() / 'config',
  'GSETTINGS_SCHEMA_DIR': meson.current_build_dir(),
  # GTK and fontconfig never free their own caches, so the tests assert finalization instead.
  'ASAN_OPTIONS': 'detect_leaks=0',
}

schemas = gnome.compile_schemas(depend_files: 'org.example.Badge.gschema.xml')

common_tests = [
  'builder',
  'interface',
  'listing',
  'marker',
  'native',
  'settings',
  'signal',
  'subclass',
  'template',
  'unlisted',
  'window',
]
toolkit_deps = {}

foreach toolkit, spec : {
  'gtk3': {'dep': gtk3_dep, 'tests': common_tests},
  'gtk4': {'dep': gtk4_dep, 'tests': common_tests + ['expression', 'fundamental', 'list']},
}
  if not spec['dep'].found()
    continue
  endif

  toolkit_dep = declare_dependency(
    link_with: static_library(toolkit + '-toolkit', 'toolkit.c', dependencies: spec['dep']),
    include_directories: '.',
    dependencies: spec['dep'],
  )
  toolkit_deps += {toolkit: toolkit_dep}
  badge = static_library(toolkit + '-badge', 'badge.c', dependencies: [support_dep, toolkit_dep])
  targets = static_library(toolkit + '-targets', 'targets.c', dependencies: [support_dep, toolkit_dep])

  foreach name : spec['tests']
    # GtkBuilder finds marker types and handlers by their symbols, which nothing else refers to.
    program = executable(
      toolkit + '-' + name,
      'test-' + name + '.c',
      link_whole: badge,
      link_with: targets,
      dependencies: [support_dep, toolkit_dep],
      export_dynamic: true,
    )
    test(toolkit + '-' + name, xvfb_run, args: [xvfb_args, program], env: gtk_env, depends: schemas, suite: 'gtk', timeout: 120)
  endforeach
endforeach

if has_gir and python.found()
  gtk_python_env = environment(gtk_env + {'PYTHONDONTWRITEBYTECODE': '1'})
  foreach name, paths : script_paths
    gtk_python_env.prepend(name, paths)
  endforeach

  foreach toolkit : toolkit_deps.keys()
    test(
      toolkit + '-python',
      xvfb_run,
      args: [xvfb_args, python.full_path(), files('test_window.py'), toolkit.substring(3) + '.0'],
      env: gtk_python_env,
      depends: script_depends,
      suite: 'gtk',
    )
  endforeach
endif

benchmark(
  'gtk',
  executable('bench-gtk', 'bench-gtk.c', dependencies: [bench_dep, toolkit_deps['gtk4']]),
  timeout: 0,
)

if features['examples'].allowed()
  subdir('examples')
endif
