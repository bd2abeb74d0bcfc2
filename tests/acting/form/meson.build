# A folder to itself, since GIO loads every module that it finds there.
form_driver = shared_module('drive-form', 'drive-form.c', dependencies: toolkit_deps['gtk4'])
form_env = gtk_env + {'GIO_EXTRA_MODULES': meson.current_build_dir()}

test('form', xvfb_run, args: [xvfb_args, form], env: form_env, depends: form_driver, suite: 'gtk')
