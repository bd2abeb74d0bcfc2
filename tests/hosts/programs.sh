# shellcheck shell=bash disable=SC2034 # The list is for the script that sources this.
# The programs that .ci/hosts runs.

HOST_PACKAGES=(libglib2.0-tests gtk-4-tests libgtk-4-bin gtk-3-examples binutils xvfb xauth)

installed_tests=/usr/share/installed-tests

# Whether a host is left out, for a reason that holds for any guest.
is_left_out() {
  case $1 in
  # Benchmarks, which run for a set time and assert nothing.
  glib/performance | glib/performance-threaded) ;;
  *) return 1 ;;
  esac
}

# Whether a host fails on any notification that it did not cause. A write to any property causes
# one, so there the guest keeps its members but sets only its plain keys.
needs_quiet_guest() {
  case $1 in
  glib/custom-dispatch | glib/ifaceproperties) ;;
  *) return 1 ;;
  esac
}

# Whether a file is a program whose headers or imports match a regular expression.
program_has() {
  grep -qE "$2" <(objdump -pT "$1" 2>/dev/null)
}

# GObject's own tests are those that link to it and not to GIO, whose tests use sockets and buses.
is_gobject_test() {
  program_has "$1" 'NEEDED +libgobject' && ! program_has "$1" 'NEEDED +libgio'
}

is_gtk_test_without_bus() {
  ! program_has "$1" ' g_test_dbus_up$'
}

# list_installed SUITE FILTER: the suite's tests whose program the filter accepts.
list_installed() {
  local file name command program

  while read -r file; do
    name=${file#"$installed_tests/"}
    name=${name%.test}
    command=$(sed -n 's/^Exec=//p' "$file")
    program=$(grep -oE '/usr/libexec/[^ "]+' <<<"$command" | tail -n 1) || continue

    if ! is_left_out "$name" && "$2" "$program"; then
      echo "$name G_TEST_SRCDIR=${program%/*} G_TEST_BUILDDIR=${program%/*} $command"
    fi
  done < <(find "$installed_tests/$1" -name '*.test' | sort)
}

# Prints a line for each host: its name, and a shell command that succeeds if it passes.
list_hosts() {
  # It runs until it is closed, so to pass is to be running still.
  echo 'gtk3/widget-factory G_DEBUG=fatal-criticals timeout 5 gtk3-widget-factory; test $? = 124'
  list_installed gtk-4.0 is_gtk_test_without_bus
  list_installed glib is_gobject_test
}
