#!/usr/bin/env python3
import re
import subprocess
import unittest

from tree import BUILD, EXPORTED, HEADERS, SOURCE, SYMBOLS

LIBRARY = BUILD / "gassoc/libgassoc-1.0.so"


class Symbols(unittest.TestCase):
    def test_library_exports_the_list(self):
        table = subprocess.check_output(["nm", "-D", "--defined-only", LIBRARY], text=True)
        self.assertEqual(sorted(line.split()[-1] for line in table.splitlines()), SYMBOLS)

    def test_headers_declare_the_list(self):
        headers = HEADERS + (SOURCE / "gassoc/script/gassoc-exports.h").read_text()
        declared = re.findall(rf"^{EXPORTED}\n[^(]*?(gassoc_\w+) \(", headers, flags=re.M)
        self.assertCountEqual(declared + ["gassoc_category_get_type"], SYMBOLS)

    def test_library_needs_only_glib_and_stays_loaded(self):
        dynamic = subprocess.check_output(["readelf", "-d", LIBRARY], text=True)
        needed = set(re.findall(r"NEEDED.*\[(?:lib(.*?)|ld-.*)\.so", dynamic)) - {""}
        self.assertEqual(needed - {"c", "dl", "atomic"}, {"glib-2.0", "gobject-2.0"})
        self.assertIn("NODELETE", dynamic)


unittest.main()
