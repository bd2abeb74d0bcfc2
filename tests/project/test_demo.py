#!/usr/bin/env python3
import subprocess
import tempfile
import unittest
from pathlib import Path

from tree import DEMO


class Demo(unittest.TestCase):
    def test_main_job(self):
        with tempfile.TemporaryDirectory() as directory:
            Path(directory, "folder").mkdir()
            Path(directory, "file").write_text("abc")
            output = subprocess.check_output([DEMO, directory], text=True)

        self.assertRegex(output, r"\n  \* folder ")
        self.assertRegex(output, r"\n    file +3.bytes")
        self.assertRegex(output, r"RETAIN +holds the value;.*the value lives")
        self.assertRegex(output, r"COPY +holds a copy;.*the association stays")
        self.assertRegex(output, r"WEAK .*the association is gone")
        self.assertIn("the action 'unstar' is now enabled", output)

    def test_missing_directory(self):
        result = subprocess.run([DEMO, "no/such/place"], capture_output=True, text=True)
        self.assertEqual(result.returncode, 1)
        self.assertIn("no/such/place", result.stderr)


unittest.main()
