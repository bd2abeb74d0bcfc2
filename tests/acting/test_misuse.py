#!/usr/bin/env python3
"""test_misuse.py BUILD-DIRECTORY FILE: a wrong type stops the compiler, with no warning flags."""

import json
import re
import shlex
import subprocess
import sys
import unittest
from pathlib import Path

BUILD, NAME = Path(sys.argv[1]), sys.argv[2]
ABOUT_TYPES = re.compile(r"error: .*(incompatible|conver|conflicting|no matching|without a cast|"
                         r"cannot initialize|differ only)")

MISTAKES = {
    "a file under a string key": "item_set_title (item, file)",
    "a number under a string key": "item_set_title (item, 1)",
    "a pointer under an enumeration key": "item_set_kind (item, file)",
    "a string in an object property": 'app_filing_set_file (item, "file")',
    "the owner of an association's setter": 'item_set_title (file, "title")',
    "the owner of an association's getter": "item_get_kind (file)",
    "the owner of a property's setter": "app_filing_set_file (file, file)",
    "the owner of a property's getter": "app_filing_get_file (file)",
    "the result of a getter": "item = app_filing_get_file (item)",
    "the type of private data": "file = item_get_private (item)",
}

WRONG_DEFINITIONS = {
    "another type than was declared": "GASSOC_DECLARE_ASSOCIATION (item, title, GMenuItem *, int)",
    "the clearing of private data": "GASSOC_DEFINE_PRIVATE (other, State, g_strfreev)",
}


def compile_with(*flags):
    """Runs the build's own command for the file, less its warnings and its output."""
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    entry = next(each for each in commands if each["file"].endswith("acting/" + NAME))
    words = shlex.split(entry["command"])
    kept = [word for word in words[:words.index("-MD")] if not word.startswith("-W")]
    return subprocess.run([*kept, "-fdiagnostics-color=never", "-fsyntax-only", *flags,
                           entry["file"]],
                          cwd=entry["directory"], capture_output=True, text=True)


class Misuse(unittest.TestCase):
    def test_the_file_is_right(self):
        result = compile_with()
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_each_mistake_is_an_error(self):
        for macro, cases in ("MISTAKE", MISTAKES), ("WRONG_DEFINITION", WRONG_DEFINITIONS):
            for name, code in cases.items():
                with self.subTest(name):
                    result = compile_with(f"-D{macro}={code}")
                    self.assertNotEqual(result.returncode, 0)
                    self.assertRegex(result.stderr, ABOUT_TYPES)


unittest.main(argv=sys.argv[:1])
