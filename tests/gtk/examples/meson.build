# It takes gassoc from the program, so that a static build has one copy.
driver = shared_module(
  'driver',
  'driver.c',
  'drive-browser.c',
  'drive-inbox.c',
  'drive-menu-list.c',
  dependencies: [toolkit_deps['gtk4'], gassoc_dep.partial_dependency(includes: true)],
)

with_folder = files('with-folder.sh')
driver_env = gtk_env + {
  'GIO_EXTRA_MODULES': meson.current_build_dir(),
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
  # Not UTC, so that the browser has to show local time.
  'TZ': 'EXAMPLE-3',
}

commands = gtk_examples + {'browser': [with_folder, browser]}
foreach name, command : commands
  test(name, xvfb_run, args: [xvfb_args, command], env: driver_env + {'EXAMPLE': name}, depends: driver, suite: 'gtk')
endforeach

if has_gir and python.found()
  python_env = environment(driver_env + {'EXAMPLE': 'browser', 'PYTHONDONTWRITEBYTECODE': '1'})
  foreach name, paths : script_paths
    python_env.prepend(name, paths)
  endforeach

  test(
    'browser-python',
    xvfb_run,
    args: [xvfb_args, with_folder, python.full_path(), browser_script],
    env: python_env,
    depends: [driver, script_depends],
    suite: 'gtk',
  )
endif
