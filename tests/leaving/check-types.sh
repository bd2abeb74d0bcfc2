#!/bin/sh
# check-types.sh COMPILER [ARGUMENT...] override-types.c
# GASSOC_OVERRIDE() must refuse each wrong type with an error, and not just a warning.
set -eu

"$@" -fsyntax-only -Wall -Wpedantic -Werror

for mistake in 'FUNC_PARAMETERS=GObject *' 'FUNC_PARAMETERS=GObject *, gpointer' FUNC_RESULT=int \
  'NEXT_PARAMETERS=GObject *' NEXT=next; do
  if "$@" -fsyntax-only -w "-D$mistake" 2>/dev/null; then
    echo "It compiles with $mistake" >&2
    exit 1
  fi
done
