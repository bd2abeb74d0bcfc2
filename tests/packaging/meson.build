# A project of its own, which gassoc's build does not enter.
# Its standard is the oldest that the header serves, and must not reach the subproject.
project('consumer', 'c', default_options: 'c_std=c11')

# No variable is named, so this finds the subproject only if that overrides the dependency.
subproject('gassoc')
executable('consumer', 'consumer.c', dependencies: dependency('gassoc', version: '>= 1.0'))
