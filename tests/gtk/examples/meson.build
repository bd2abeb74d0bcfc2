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

runs = [
  ['browser-c', [with_folder, browser], {'EXAMPLE': 'browser'}],
]
foreach name, program : gtk_examples
  runs += [[name, program, {'EXAMPLE': name}]]
endforeach

foreach run : runs
  test(run[0], xvfb_run, args: [xvfb_args, run[1]], env: driver_env + run[2], depends: driver, suite: 'gtk')
endforeach
