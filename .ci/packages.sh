# shellcheck shell=bash disable=SC2034 # The lists are for the scripts that source this.
# The Debian packages that gassoc is built and tested with, and what the scripts share.

# GCC 16, CMake 4.4 and Node.js 26 are newer than Debian 12's, so they are taken from the PATH.
BUILD_PACKAGES=(binutils libc6-dev meson pkgconf libglib2.0-dev)
GTK_PACKAGES=(libgtk-4-dev adwaita-icon-theme librsvg2-common)
TEST_PACKAGES=(
  "${BUILD_PACKAGES[@]}" "${GTK_PACKAGES[@]}"
  libgtk-3-dev libgtk-4-bin blueprint-compiler xvfb xauth libjson-glib-dev libgstreamer1.0-dev
  libgirepository1.0-dev python3-gi python3-dev python-gi-dev gjs valac lua5.1 lua-lgi
  gtk-doc-tools git graphviz gdb valgrind
)
ALLOCATOR_PACKAGES=(libjemalloc2 libtcmalloc-minimal4 libmimalloc2.0)

is_root() {
  [ "$(id -u)" = 0 ]
}

# apt_get ARGUMENT...: as root, without questions, once no other program is installing.
apt_get() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qqy -o DPkg::Lock::Timeout=300 "$@")

  if is_root; then "${apt[@]}"; else sudo "${apt[@]}"; fi
}

is_installed() {
  [[ $(dpkg-query -W -f '${db:Status-Status} ' "$1" 2>/dev/null) =~ (^| )installed ]]
}

# announce_install PACKAGE...: where that takes sudo and there is a terminal, it asks instead.
announce_install() {
  local answer

  if is_root || [ ! -t 0 ] || [ ! -t 2 ]; then
    echo "Installing the missing packages: $*" >&2
    return
  fi

  echo "These packages are missing: $*" >&2
  if ! read -rp "Install them with sudo apt-get? [y/N] " answer || [[ ${answer,,} != @(y|yes) ]]; then
    echo "Nothing was installed." >&2
    exit 1
  fi
}

# need PACKAGE...: installs those that are missing.
need() {
  local package missing=()

  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. This needs your system's equivalents of: $*" >&2
    return
  fi

  for package; do
    is_installed "$package" || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  announce_install "${missing[@]}"
  # apt does not wait for the lock on its lists, and those that it has may be good enough.
  apt_get update >&2 || true
  apt_get install --no-install-recommends "${missing[@]}" >/dev/null
}

# need_conda PREFIX PACKAGE...: installs there, from conda-forge, what Debian has no fit version of.
need_conda() {
  local stamp="$1/made-for-${*:2}"

  [ ! -e "$stamp" ] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba, to install ${*:2} from conda-forge" >&2
    exit 1
  fi

  need ca-certificates
  micromamba create --yes --log-level error --prefix "$1" --override-channels --channel conda-forge \
    "${@:2}" >/dev/null
  touch "$stamp"
}

# configure DIRECTORY [MESON OPTION...]: a build of the shared library and the C tests.
configure() {
  [ -e "$1/build.ninja" ] ||
    meson setup "$1" -Dwerror=true -Ddefault_library=shared -Dauto_features=disabled \
      -Dtests=enabled -Dassertions=true "${@:2}" | sed -n '/ERROR/,$p'
}

# compile DIRECTORY [TARGET...]: without the lines of progress.
compile() {
  ninja -C "$@" | sed '/^\[/d'
}

# snapshot DIRECTORY: copies there the files of the checkout as they are now, but for ignored ones.
snapshot() {
  mkdir -p "$1"
  git ls-files -z --cached --others --exclude-standard |
    tar --create --null --ignore-failed-read --files-from - | tar --extract --directory "$1"
}
