guest_sources = ['guest.c', 'visitors.c']
guest_deps = [gassoc_dep]

if gtk4_dep.found()
  guest_sources += 'widget-visitor.c'
  guest_deps += declare_dependency(
    compile_args: '-DHAVE_GTK',
    dependencies: gtk4_dep.partial_dependency(compile_args: true),
  )
endif

# .ci/hosts preloads it into other people's programs.
shared_module('guest', guest_sources, name_prefix: '', dependencies: guest_deps, gnu_symbol_visibility: 'hidden')
