#!/usr/bin/env python3
"""When ./run asks before it installs. Stand-ins note what it would have run."""

import os
import pty
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
NOBODY = 65534
QUESTION = "Install them with sudo apt-get?"
STAND_INS = {
    "sudo": 'echo "sudo $*" >>calls',
    "apt-get": 'echo "apt-get $*" >>calls',
    "meson": 'echo "meson $*" >>calls',
    "dpkg-query": 'case "$*" in *pkgconf) exit 1 ;; *) echo "installed " ;; esac',
}


def run(typed=None, **stand_ins):
    """Runs ./run stress as a user who is not root, on a terminal if anything is typed."""
    with tempfile.TemporaryDirectory() as directory:
        root = Path(directory)
        root.chmod(0o777)
        for name in ["run", ".ci/packages.sh"]:
            write_program(root / name, (SOURCE / name).read_text())
        for name, body in {**STAND_INS, **stand_ins}.items():
            write_program(root / "bin" / name, f"#!/bin/sh\n{body}\n")

        ours, theirs = os.pipe() if typed is None else pty.openpty()
        if typed is not None:
            os.write(ours, typed.encode())
        status = subprocess.call(
            [root / "run", "stress"],
            env={"PATH": f"{root}/bin:/usr/bin:/bin"},
            user=NOBODY if os.geteuid() == 0 else None,
            stdin=subprocess.DEVNULL if typed is None else theirs,
            stdout=theirs,
            stderr=theirs,
            timeout=30,
        )
        os.write(theirs, b"<end>")
        shown = b""
        while not shown.endswith(b"<end>"):
            shown += os.read(ours, 4096)
        os.close(ours)
        os.close(theirs)

        calls = root / "calls"
        return status, shown.decode(), calls.read_text() if calls.exists() else ""


def write_program(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


class Asking(unittest.TestCase):
    def check_installs(self, result, asks, program="sudo"):
        status, shown, calls = result
        self.assertEqual(status, 0, shown)
        self.assertIn("pkgconf", shown)
        self.assertEqual(QUESTION in shown, asks)
        self.assertRegex(calls, rf"(?m)^{program} .*Lock::Timeout.* install \S+ pkgconf\nmeson ")

    def test_yes_installs(self):
        for typed in ["y\n", "Yes\n"]:
            self.check_installs(run(typed), asks=True)

    def test_anything_else_stops(self):
        for typed in ["n\n", "\n", "yesterday\n", "\x04"]:
            status, shown, calls = run(typed)
            self.assertIn(QUESTION, shown)
            self.assertEqual((status, calls), (1, ""))

    def test_without_a_terminal(self):
        self.check_installs(run(), asks=False)

    def test_root(self):
        self.check_installs(run("n\n", id="echo 0"), asks=False, program="apt-get")

    def test_nothing_is_missing(self):
        status, shown, calls = run("n\n", **{"dpkg-query": 'echo "installed "'})
        self.assertEqual(status, 0, shown)
        self.assertNotIn("sudo", shown + calls)


os.umask(0o022)
unittest.main()
