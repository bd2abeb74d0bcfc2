# .ci/hosts preloads it into other people's programs.
shared_module('guest', 'guest.c', name_prefix: '', dependencies: gassoc_dep, gnu_symbol_visibility: 'hidden')
