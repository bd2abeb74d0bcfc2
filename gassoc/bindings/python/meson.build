# The first python3 on PATH may lack PyGObject.
python = disabler()
foreach name : ['python3', '/usr/bin/python3']
  candidate = find_program(name, required: false)
  if candidate.found() and run_command(candidate, '-c', 'import gi.repository', check: false).returncode() == 0
    python = candidate
    break
  endif
endforeach

python_path = [meson.current_source_dir()]
shortcuts = []

if python.found()
  # Always under the prefix: in a directory that Python searches, if it has one there.
  site_dir = run_command(
    python,
    '-c',
    '''
import os, site, sys
lib = os.path.join(sys.argv[1], "lib")
searched = [path for path in site.getsitepackages() if path.startswith(lib)]
usual = os.path.join(lib, "python%d.%d" % sys.version_info[:2], "site-packages")
print(os.path.relpath((searched + [usual])[0], sys.argv[1]))
''',
    get_option('prefix'),
    check: true,
  ).stdout().strip()

  install_data(
    'gi/overrides/Gassoc.py',
    'gi/overrides/_gassoc_builder.py',
    'gi/overrides/_gassoc_category.py',
    'gi/overrides/_gassoc_closures.py',
    'gi/overrides/_gassoc_collector.py',
    'gi/overrides/_gassoc_construction.py',
    'gi/overrides/_gassoc_keys.py',
    'gi/overrides/_gassoc_methods.py',
    'gi/overrides/_gassoc_properties.py',
    'gi/overrides/_gassoc_signals.py',
    'gi/overrides/_gassoc_values.py',
    install_dir: site_dir / 'gi' / 'overrides',
    install_tag: 'python-runtime',
  )
  install_subdir('gi-stubs', install_dir: site_dir, install_tag: 'devel')

  # Meson 1.0's Python module needs distutils, which newer interpreters lack.
  python_config = run_command(
    python,
    '-c',
    'import sysconfig as s; print(s.get_path("include"), s.get_config_var("EXT_SUFFIX")[1:], sep="\\n")',
    check: true,
  ).stdout().split('\n')
  python_args = ['-isystem', python_config[0]]
  pygobject_dep = dependency('pygobject-3.0', include_type: 'system', required: get_option('python_shortcuts'))

  if pygobject_dep.found() and cc.has_header('Python.h', args: python_args, required: get_option('python_shortcuts'))
    shortcuts = shared_module(
      '_gassoc_shortcuts',
      'gassoc-shortcuts.c',
      name_prefix: '',
      name_suffix: python_config[1],
      c_args: python_args,
      dependencies: [gassoc_dep, pygobject_dep],
      gnu_symbol_visibility: 'hidden',
      install: true,
      install_dir: site_dir,
      install_tag: 'python-runtime',
    )
    python_path += meson.current_build_dir()
  endif
else
  warning('No python3 can import gi, so the Python overrides will not be installed')
endif
