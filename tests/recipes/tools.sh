#!/usr/bin/env bash
# tools.sh BLUEPRINT MODULE PROGRAM: Blueprint, gtk4-builder-tool, and a category in a static archive.
set -euo pipefail

ui=$(mktemp --suffix=.ui)
trap 'rm -f "$ui"' EXIT

# It needs the Python that has PyGObject, which may not be the first on the path.
PATH=/usr/bin:$PATH blueprint-compiler compile --output "$ui" "$1"

if gtk4-builder-tool validate "$ui" 2>/dev/null; then
  echo "The file is valid even without its category" >&2
  exit 1
fi
LD_PRELOAD=$(realpath "$2") gtk4-builder-tool validate "$ui"

[ "$("$3" "$ui")" = "Writes the file" ]
