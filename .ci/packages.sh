# shellcheck shell=bash disable=SC2034 # The lists are for the scripts that source this.
# The Debian packages that gassoc is built and tested with.

BUILD_PACKAGES=(gcc libc6-dev meson pkgconf libglib2.0-dev)
GTK_PACKAGES=(libgtk-4-dev adwaita-icon-theme librsvg2-common)
TEST_PACKAGES=(
  "${BUILD_PACKAGES[@]}" "${GTK_PACKAGES[@]}"
  libgtk-3-dev xvfb xauth
  libgirepository1.0-dev python3-gi python3-dev python-gi-dev gjs valac g++
  gtk-doc-tools cmake git graphviz gdb valgrind
)

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# need PACKAGE...: installs those that are missing, and says so first.
need() {
  local package missing=()

  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. This needs your system's equivalents of: $*" >&2
    return
  fi

  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "Installing the missing packages: ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends "${missing[@]}" >/dev/null
}
