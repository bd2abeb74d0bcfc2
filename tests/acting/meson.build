benchmark('acting', executable('bench-acting', 'bench-acting.c', dependencies: bench_dep), timeout: 0)
if gtk4_dep.found() and xvfb_run.found()
benchmark('tree', xvfb_run, args: [xvfb_args, executable('bench-tree', 'bench-tree.c', dependencies: [bench_dep, gtk4_dep])], timeout: 0)
endif
