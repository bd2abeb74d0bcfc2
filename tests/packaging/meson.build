# A project of its own, which gassoc's build does not enter.
project('consumer', 'c')

# No variable is named, so this finds the subproject only if that overrides the dependency.
subproject('gassoc')
executable('consumer', 'consumer.c', dependencies: dependency('gassoc', version: '>= 1.0'))
