examples = {}

if features['examples'].allowed() and gio_dep.found()
  foreach name : [
    'demo',
    'associations',
    'cycle',
    'first',
    'methods',
    'naming',
    'properties',
    'protocols',
    'signals',
  ]
    examples += {name: executable(name, name + '.c', dependencies: [gassoc_dep, gio_dep])}
  endforeach

  if gtk4_dep.found()
    subdir('browser')
    subdir('form')
    subdir('gtk')
    subdir('plugin')
  endif
endif
