#!/usr/bin/env python3
import subprocess
import unittest

from tree import DEMO


class Gdb(unittest.TestCase):
    def test_describe(self):
        commands = [
            "set breakpoint pending on",
            "break gassoc_register_copier",
            "run",
            "tbreak gassoc_remove",
            "continue",
            'printf "<<%s>>", (char *) gassoc_debug_describe (object)',
        ]
        arguments = [part for command in commands for part in ("-ex", command)]
        result = subprocess.run(["gdb", "-batch", "-nx", *arguments, DEMO],
                                capture_output=True, text=True)

        self.assertRegex(result.stdout, r'(?s)<<GFileInfo 0x.*demo-note .* = "listed by.*>>',
                         result.stderr)


unittest.main()
