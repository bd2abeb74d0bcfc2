# SPDX-License-Identifier: LGPL-2.1-or-later

"""What a binding that is generated from the GIR needs of it. The argument is the file."""

import re
import sys
import unittest
from xml.etree import ElementTree

CORE = "{http://www.gtk.org/introspection/core/1.0}"
IDENTIFIER = "{http://www.gtk.org/introspection/c/1.0}identifier"

ROOT = ElementTree.parse(sys.argv.pop()).getroot()
CALLS = {each.get(IDENTIFIER): each for each in ROOT.iter()
         if each.get(IDENTIFIER) and each.find(CORE + "return-value") is not None}


class Gir(unittest.TestCase):
    def test_results_that_can_be_null_say_so(self):
        self.assertGreater(len(CALLS), 100)
        for name, call in CALLS.items():
            result = call.find(CORE + "return-value")
            text = result.findtext(CORE + "doc", "")
            # By convention a NULL that comes with an error is not marked.
            is_error = call.get("throws") and "on error" in text
            if re.search(r"(or|;) %NULL", text) and not is_error:
                with self.subTest(name):
                    self.assertEqual(result.get("nullable"), "1")

    def test_members_have_typed_callbacks_with_their_own_data(self):
        for name in ["add_getter", "add_setter", "add_method_func", "add_class_method_func",
                     "on_changed", "set_coercion", "on_constructed", "set_tree_funcs"]:
            call = CALLS["gassoc_category_" + name]
            callbacks = [each for each in call.iter(CORE + "parameter")
                         if each.find(CORE + "type").get("name").endswith("Func")]
            with self.subTest(name):
                self.assertNotEqual(call.get("introspectable"), "0")
                self.assertEqual({(each.get("scope"), "closure" in each.attrib,
                                   "destroy" in each.attrib) for each in callbacks},
                                 {("notified", True, True)})


unittest.main()
