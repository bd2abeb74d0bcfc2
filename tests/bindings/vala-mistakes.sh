#!/usr/bin/env bash
# What a generic key must not let compile. The arguments are valac's command.
set -euo pipefail

valac=("$@")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

compiles() {
  echo "void use (Object o, Gassoc.TypedKey<string> text, Gassoc.TypedKey<int> count) { $1; }" >"$work/use.vala"
  "${valac[@]}" --ccode --quiet --directory "$work" --pkg gassoc "$work/use.vala"
}

compiles 'text.set (o, "a"); count[o] = text[o].length'

for mistake in 'text.set (o, 42)' 'count.set (o, "a")' 'count[o] = 0.5' 'int n = text.get (o)' \
  'string s = count[o]' 'Gassoc.set (o, text, 42)'; do
  if compiles "$mistake" 2>/dev/null; then
    echo "This compiles: $mistake" >&2
    exit 1
  fi
done
