#!/usr/bin/env python3
import re
import unittest

from tree import SOURCE

# For each layer, the public headers that it implements.
LAYERS = {
    "base": "error version",
    "association": "association class-value key policy scalar",
    "category": "category define method property protocol script signal",
    "debug": "debug",
}


class Layers(unittest.TestCase):
    def test_calls_go_one_way(self):
        allowed = set()
        for layer, headers in LAYERS.items():
            allowed |= {f"{layer}/"} | {f"gassoc-{name}.h" for name in headers.split()}
            paths = sorted((SOURCE / "gassoc" / layer).iterdir())
            self.assertTrue(paths)
            for path in paths:
                with self.subTest(path.name):
                    used = re.findall(r'#include ["<]gassoc/(\w+/|[\w.-]+)', path.read_text())
                    self.assertEqual(set(used) - allowed, set())


unittest.main()
