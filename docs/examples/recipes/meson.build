examples += {'private': executable('private', 'private.c', dependencies: [gassoc_dep, gio_dep])}

# Those that need another library.
recipes = {}
foreach name, needs : {'context': 'gtk4', 'json': 'json-glib-1.0', 'pipeline': 'gstreamer-1.0'}
  dep = dependency(needs, required: false)
  if gtk4_dep.found() and dep.found()
    recipes += {name: executable(name, name + '.c', dependencies: [gassoc_dep, dep])}
  endif
endforeach

if gtk4_dep.found()
  hint_module = shared_module('hint-module', 'hint.c', dependencies: [gassoc_dep, gtk4_dep])

  hint = static_library('hint', 'hint.c', dependencies: [gassoc_dep, gtk4_dep])
  show_hint = executable(
    'show-hint',
    'show-hint.c',
    link_whole: hint,
    export_dynamic: true,
    dependencies: [gassoc_dep, gtk4_dep],
  )
endif
