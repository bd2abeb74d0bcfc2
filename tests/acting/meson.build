# Properties that act and inherit, and the typed macros.

scene = static_library('scene', 'scene.c', dependencies: support_dep).extract_all_objects(recursive: false)
rules = static_library(
  'rules',
  'rules-changed.c',
  'rules-context.c',
  'rules-inherited.c',
  'test-rules.c',
  dependencies: support_dep,
).extract_all_objects(recursive: false)
tree_model = static_library('tree-model', 'test-model.c', 'values.c', dependencies: stress_dep).extract_all_objects(recursive: false)

trees = {'plain': {'source': 'tree-plain.c', 'deps': [], 'env': test_env}}

if is_variable('gstreamer_env')
  trees += {
    'gstreamer': {
      'source': 'tree-gst.c',
      'deps': library_deps['gstreamer-1.0'],
      'env': gstreamer_env,
      'suite': 'libraries',
    },
  }
endif

foreach toolkit, toolkit_dep : get_variable('toolkit_deps', {})
  trees += {toolkit: {'source': 'tree-gtk.c', 'deps': toolkit_dep, 'env': gtk_env, 'suite': 'gtk'}}
endforeach

foreach tree, spec : trees
  tree_deps = [stress_dep, spec['deps']]
  tree_lib = static_library('tree-' + tree, spec['source'], dependencies: tree_deps)
  programs = {'rules': {'objects': [rules, scene]}, 'tree-model': {'objects': tree_model}}
  if spec.get('suite', '') == 'gtk'
    programs += {'widgets': {'objects': scene, 'sources': 'test-widgets.c'}}
  endif

  foreach name, parts : programs
    program = executable(tree + '-' + name, kwargs: parts, link_with: tree_lib, dependencies: tree_deps)
    command = spec.get('suite', '') == 'gtk' ? [xvfb_run, xvfb_args, program] : [program, [], []]
    test(
      program.name(),
      command[0],
      args: [command[1], command[2]],
      env: spec['env'],
      suite: spec.get('suite', name == 'tree-model' ? 'stress' : 'unit'),
      timeout: 120,
    )
  endforeach
endforeach

test(
  'shapes',
  executable('test-shapes', 'test-shapes.c', dependencies: support_dep),
  env: test_env,
  suite: 'unit',
  timeout: 120,
)

foreach name : ['resources', 'typed']
  source = meson.project_source_root() / 'docs/examples/form' / name + '.c'
  test('example-' + name, executable(name, source, dependencies: support_dep), env: test_env, suite: 'unit')
endforeach

misuses = {'c': 'misuse.c'}
if (
  add_languages('cpp', required: false, native: false)
  and meson.get_compiler('cpp').sizeof('void *') == cc.sizeof('void *')
)
  misuses += {'cxx': 'misuse.cc'}
endif

foreach language, source : misuses
  program = executable('typed-' + language, source, cpp_args: '-std=c++23', dependencies: support_dep)
  test(program.name(), program, env: test_env, suite: 'unit')
  test(
    'misuse-' + language,
    find_program('test_misuse.py'),
    args: [meson.project_build_root(), source],
    suite: 'project',
    timeout: 120,
  )
endforeach

benchmark('acting', executable('bench-acting', 'bench-acting.c', dependencies: bench_dep), timeout: 0)

if 'gtk4' in trees
  benchmark(
    'tree',
    xvfb_run,
    args: [xvfb_args, executable('bench-tree', 'bench-tree.c', dependencies: [bench_dep, gtk4_dep])],
    env: {'DBUS_SESSION_BUS_ADDRESS': 'disabled:', 'GDK_BACKEND': 'x11', 'GDK_DEBUG': 'gl-disable', 'GTK_A11Y': 'none'},
    timeout: 0,
  )
endif
