bench_args = cc.get_supported_arguments(
  # GLib's calls are then made the way that gassoc's header has its own made.
  '-fno-plt',
  # GCC would guess where a virtual call goes, and leave it out. It cannot for another library's class.
  '-fno-speculatively-call-stored-functions',
)

bench_dep = declare_dependency(
  link_with: static_library('bench', 'bench.c', dependencies: gassoc_dep, build_by_default: false),
  compile_args: bench_args,
  dependencies: gassoc_dep,
  include_directories: '.',
)

foreach name : ['reads', 'writes', 'threads', 'owners', 'memory', 'scale', 'categories']
  benchmark(
    name,
    executable('bench-' + name, 'bench-' + name + '.c', dependencies: bench_dep),
    # From GLib 2.76 this is the only way.
    env: name == 'memory' ? {'G_SLICE': 'always-malloc'} : {},
    timeout: 0,
  )
endforeach
