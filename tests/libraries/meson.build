# Other libraries' types, and their code that walks a class's properties.

library_deps = {}
foreach name : ['cairo', 'gstreamer-1.0', 'json-glib-1.0']
  library_deps += {name: dependency(name, required: features['gtk'])}
  if not library_deps[name].found()
    subdir_done()
  endif
endforeach

gstreamer_env = test_env + {
  # No plug-in of the system's takes part.
  'GST_REGISTRY_DISABLE': 'yes',
  # GStreamer does not free what gst_init() makes.
  'ASAN_OPTIONS': 'detect_leaks=0',
}

foreach name, needs : {
  'cairo': ['cairo'],
  'gstreamer': ['gstreamer-1.0'],
  'json': ['json-glib-1.0'],
  'listing': ['gstreamer-1.0', 'json-glib-1.0'],
}
  deps = [support_dep]
  foreach need : needs
    deps += library_deps[need]
  endforeach

  test(
    'library-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: deps),
    env: 'gstreamer-1.0' in needs ? gstreamer_env : test_env,
    suite: 'libraries',
    timeout: 120,
  )
endforeach
