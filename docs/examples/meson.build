if features['examples'].allowed() and gio_dep.found()
  demo = executable('demo', 'demo.c', dependencies: [gassoc_dep, gio_dep])

  if gtk4_dep.found()
    subdir('browser')
    subdir('gtk')
  endif
endif
