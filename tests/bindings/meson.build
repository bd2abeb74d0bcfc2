# A C compiler for another word size, such as `gcc -m32`, comes without its C++ counterpart.
if (
  add_languages('cpp', required: false, native: false)
  and meson.get_compiler('cpp').sizeof('void *') == cc.sizeof('void *')
)
  # The newest standard, and the oldest that the header serves.
  foreach standard : ['23', '11']
    program = executable(
      'test-cxx' + standard,
      'test-cxx.cc',
      # Clang counts the __COUNTER__ in GLib's macros as an extension.
      cpp_args: ['-std=c++' + standard, '-Wpedantic', '-Wno-c2y-extensions'],
      dependencies: gassoc_dep,
      override_options: 'werror=true',
    )
    test('cxx' + standard, program, env: test_env, suite: 'bindings')
  endforeach
endif

if not has_gir
  subdir_done()
endif

peer = shared_library('peer', 'peer.c', dependencies: gassoc_dep)
peer_gir = gnome.generate_gir(
  peer,
  sources: ['peer.c', 'peer.h'],
  namespace: 'Peer',
  nsversion: '1.0',
  includes: 'GObject-2.0',
  dependencies: gassoc_dep,
  extra_args: '--quiet',
  fatal_warnings: true,
)

gassoc_build_dir = meson.project_build_root() / 'gassoc'
script_depends = [libgassoc, gir[1], shortcuts, peer, peer_gir[1]]

# Benchmarks run with only these, since the rest would slow both sides down.
script_paths = {
  'GI_TYPELIB_PATH': [gassoc_build_dir / 'bindings', meson.current_build_dir()],
  'LD_LIBRARY_PATH': [gassoc_build_dir, meson.current_build_dir()],
  'GJS_PATH': [gjs_path],
  'PYTHONPATH': python_path,
}
bench_env = environment({'PYTHONDONTWRITEBYTECODE': '1'})
# With PYTHONMALLOC, the heap that the leak tests watch has Python's objects in it.
script_env = environment(test_env + {'PYTHONDONTWRITEBYTECODE': '1', 'PYTHONMALLOC': 'malloc'})
plain_env = environment(test_env + {'PYTHONPATH': '', 'GJS_PATH': ''})
foreach name : ['GI_TYPELIB_PATH', 'LD_LIBRARY_PATH']
  plain_env.prepend(name, script_paths[name])
endforeach
foreach name, paths : script_paths
  bench_env.prepend(name, paths)
  script_env.prepend(name, paths)
endforeach

example_dir = meson.project_source_root() / 'docs' / 'examples' / 'bindings'
script_tests = {}
# These have the typelib, and no overrides.
plain_tests = {}

if python.found()
  foreach name : ['values', 'categories', 'decorator', 'members', 'acting', 'collection', 'peer', 'leaks']
    start = ['-m', 'unittest', 'discover', '-s', meson.current_source_dir() / 'python']
    script_tests += {'python-' + name: [python, start + ['-p', 'test_@0@.py'.format(name)]]}
  endforeach
  # Once more as in a build without the compiled shortcuts.
  general_env = script_env
  general_env.set('PYTHONPATH', python_path[0])
  foreach name : ['values', 'collection']
    test(
      'python-@0@-without-shortcuts'.format(name),
      python,
      args: start + ['-p', 'test_@0@.py'.format(name)],
      env: general_env,
      depends: script_depends,
      suite: 'bindings',
    )
  endforeach
  plain_tests += {'python-plain': [python, files('python/plain.py')]}
  script_tests += {'python-gir': [python, [files('test_gir.py'), gir[0]]]}
  script_tests += {'python-example': [python, example_dir / 'example.py']}
  benchmark('python', python, args: files('python/bench.py'), env: bench_env, depends: script_depends, timeout: 0)
elif features['tests'].enabled() and features['introspection'].enabled()
  error('The tests of the Python overrides need a python3 that can import gi')
endif

gjs = find_program('gjs', required: get_option('gjs'))
if gjs.found()
  foreach name : ['calls', 'module', 'category', 'scalars', 'collection', 'extension', 'leaks']
    script_tests += {'gjs-' + name: [gjs, ['-m', files('gjs/test-@0@.js'.format(name))]]}
  endforeach
  script_tests += {'gjs-scalars-copying': [gjs, ['-m', files('gjs/test-scalars.js'), 'copying']]}
  plain_tests += {'gjs-plain': [gjs, ['-m', files('gjs/test-plain.js')]]}
  # test-extension.js runs extension.js.
  script_tests += {'gjs-example': [gjs, ['-m', example_dir / 'example.js']]}
  benchmark('gjs', gjs, args: ['-m', files('gjs/bench.js')], env: bench_env, depends: script_depends, timeout: 0)
endif

# lgi is for one version of GLib, which may not be the one in use.
lua = find_program('lua5.1', required: false)
if lua.found() and run_command(lua, '-e', 'require "lgi"', check: false).returncode() == 0
  if gobject_dep.get_variable('prefix') == '/usr'
    plain_tests += {'lua': [lua, files('test-lua.lua')]}
  endif
endif

foreach name, command : plain_tests
  test(name, command[0], args: command[1], env: plain_env, depends: script_depends, suite: 'bindings', timeout: 180)
endforeach

foreach name, command : script_tests
  test(name, command[0], args: command[1], env: script_env, depends: script_depends, suite: 'bindings', timeout: 180)
endforeach

xvfb_run = find_program('xvfb-run', required: features['gtk'])
if gtk4_dep.found() and xvfb_run.found()
  widget_env = script_env
  foreach name, value : {'GDK_BACKEND': 'x11', 'GSK_RENDERER': 'cairo', 'GTK_A11Y': 'none', 'NO_AT_BRIDGE': '1'}
    widget_env.set(name, value)
  endforeach
  widget_env.set('DBUS_SESSION_BUS_ADDRESS', 'disabled:')

  widget_tests = {}
  foreach version : ['3.0', '4.0']
    if python.found()
      widget_tests += {'python-gtk' + version[0]: [python.full_path(), files('python/widgets.py'), version]}
    endif
    if gjs.found()
      widget_tests += {'gjs-gtk' + version[0]: [gjs.full_path(), '-m', files('gjs/test-widgets.js'), version]}
    endif
  endforeach
  if python.found()
    widget_tests += {'python-form': [python.full_path(), files('python/drive_form.py'), example_dir / 'form.py']}
  endif

  foreach name, command : widget_tests
    test(name, xvfb_run, args: ['--auto-servernum', command], env: widget_env, depends: script_depends, suite: 'bindings', timeout: 180)
  endforeach
endif

if has_vapi and add_languages('vala', required: features['vapi'], native: false)
  foreach name, source : {'vala': 'test-vala.vala', 'vala-example': example_dir / 'example.vala'}
    program = executable(
      'test-' + name,
      source,
      # The C that valac writes is not held to this project's warnings.
      c_args: '-w',
      link_with: peer,
      dependencies: [gassoc_dep, vapi_dep, gio_dep],
    )
    test(name, program, env: test_env, suite: 'bindings')
  endforeach

  test(
    'vala-mistakes',
    find_program('vala-mistakes.sh'),
    args: [meson.get_compiler('vala').cmd_array(), '--vapidir', gassoc_build_dir / 'bindings'],
    depends: program, # and so the VAPI
    suite: 'bindings',
  )
endif
