# The examples that know nothing of GTK, each inside a GTK program.
foreach toolkit, toolkit_dep : toolkit_deps
  host = static_library(toolkit + '-host', 'host.c', dependencies: [support_dep, toolkit_dep])

  foreach name, example : examples
    program = executable(
      toolkit + '-example-' + name,
      objects: example.extract_all_objects(recursive: false),
      link_whole: host,
      link_args: '-Wl,--wrap=main',
      dependencies: [support_dep, toolkit_dep],
    )
    test(program.name(), xvfb_run, args: [xvfb_args, program], env: gtk_env, suite: 'gtk', timeout: 120)
  endforeach
endforeach

# It takes gassoc from the program, so that a static build has one copy.
driver = shared_module(
  'driver',
  'driver.c',
  'drive-browser.c',
  'drive-form.c',
  'drive-inbox.c',
  'drive-menu-list.c',
  'drive-start.c',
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

commands = gtk_examples + {'browser': [with_folder, browser], 'form': form}
foreach name, command : commands
  test(
    name,
    xvfb_run,
    args: [xvfb_args, command],
    env: driver_env + {'EXAMPLE': name},
    workdir: meson.project_source_root() / 'docs/examples/gtk',
    depends: driver,
    suite: 'gtk',
  )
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
