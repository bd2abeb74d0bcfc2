examples = {}

if features['examples'].allowed() and gio_dep.found()
  foreach name : [
    'demo',
    'associations',
    'coercion',
    'cycle',
    'first',
    'leaving',
    'methods',
    'naming',
    'properties',
    'protocols',
    'signals',
  ]
    examples += {name: executable(name, name + '.c', dependencies: [gassoc_dep, gio_dep])}
  endforeach

  subdir('recipes')

  if gtk4_dep.found()
    subdir('browser')
    subdir('form')
    subdir('gtk')
    subdir('plugin')
  endif
endif
