# SPDX-License-Identifier: LGPL-2.1-or-later

"""A property on every object leaves GTK working, in the version that the argument names."""

import sys
import unittest

import gi

gi.require_versions({"Gassoc": "1.0", "Gtk": sys.argv.pop()})
from gi.repository import Gassoc, GLib, GObject  # noqa: E402


@Gassoc.category("app", GObject.Object)
class App:
    app_name = GObject.Property(type=str, default="nameless")


class Window(unittest.TestCase):
    def test_opens(self):
        # The import initialises GTK.
        from gi.repository import Gtk

        window = Gtk.Window(child=Gtk.Button(label="A button", visible=True), app_name="main")
        window.present()
        while not window.get_mapped():
            GLib.MainContext.default().iteration(True)

        settings = window.get_settings()
        settings.props.gtk_double_click_time = 321
        self.assertEqual(settings.props.gtk_double_click_time, 321)
        self.assertEqual((window.props.app_name, settings.props.app_name), ("main", "nameless"))
        self.assertNotIn("app-name", [pspec.name for pspec in window.list_properties()])
        window.destroy()


unittest.main()
