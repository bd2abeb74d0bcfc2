# SPDX-License-Identifier: LGPL-2.1-or-later

"""What the Python tests share."""

import itertools
import unittest

import gi

gi.require_versions({"Gassoc": "1.0", "Peer": "1.0"})
from gi.repository import Gassoc, Gio, GLib, GObject, Peer  # noqa: E402

__all__ = ["Case", "Gassoc", "Gio", "GLib", "GObject", "Peer", "fresh_class", "record"]

_serial = itertools.count()


def fresh_class(*bases, **members):
    """Each test extends a class of its own."""
    return type(f"Fresh{next(_serial)}", bases or (GObject.Object,), members)


def record(instance, signal):
    """Returns a list that grows by the arguments of each emission."""
    emissions = []
    instance.connect(signal, lambda _, *args: emissions.append(args))
    return emissions


class Case(unittest.TestCase):
    def assert_fails(self, code, text, function, *args):
        with self.assertRaises(GLib.Error) as caught:
            function(*args)
        self.assertEqual(caught.exception.domain, "gassoc-error-quark")
        self.assertEqual(caught.exception.code, code)
        self.assertIn(text, caught.exception.message)

    def assert_refused(self, text, function, *args):
        self.assert_fails(Gassoc.Error.REFUSED, text, function, *args)
