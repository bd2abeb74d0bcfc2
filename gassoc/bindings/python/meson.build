# The first python3 on PATH may lack PyGObject.
python = disabler()
foreach name : ['python3', '/usr/bin/python3']
  candidate = find_program(name, required: false)
  if candidate.found() and run_command(candidate, '-c', 'import gi.repository', check: false).returncode() == 0
    python = candidate
    break
  endif
endforeach

python_path = meson.current_source_dir()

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
    'gi/overrides/_gassoc_category.py',
    'gi/overrides/_gassoc_closures.py',
    'gi/overrides/_gassoc_values.py',
    install_dir: site_dir / 'gi' / 'overrides',
    install_tag: 'python-runtime',
  )
else
  warning('No python3 can import gi, so the Python overrides will not be installed')
endif
