# SPDX-License-Identifier: LGPL-2.1-or-later

"""Uses the form whose path is the argument, as a person would."""

import runpy
import sys
import unittest

form = runpy.run_path(sys.argv.pop())
Gio, GLib, Gtk = (form[name] for name in ("Gio", "GLib", "Gtk"))


def find(widget, name):
    if widget.get_buildable_id() == name:
        return widget
    return next(filter(None, (find(child, name) for child in widget)), None)


def wait_until(condition):
    timeout = GLib.timeout_add_seconds(30, lambda: None)
    context = GLib.MainContext.default()
    while not condition() and context.find_source_by_id(timeout):
        context.iteration(True)
    return condition()


class Form(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.application = Gtk.Application(flags=Gio.ApplicationFlags.NON_UNIQUE)
        cls.application.register()

    def setUp(self):
        form["open_window"](self.application)
        self.window = self.application.get_windows()[0]
        self.addCleanup(self.window.destroy)

    def list_editable(self):
        return [name for name in ("number", "item", "name", "street", "postcode", "note")
                if find(self.window, name).get_editable()]

    def test_lock(self):
        for is_locked, editable in [(True, ["note"]),
                                    (False, ["name", "street", "postcode", "note"])]:
            find(self.window, "lock").set_active(is_locked)
            self.assertEqual(self.list_editable(), editable)
            self.assertEqual(find(self.window, "neighbour").get_sensitive(), not is_locked)

    def test_help(self):
        for name, text in ("street", "Where the parcel"), ("note", "This form changes"):
            find(self.window, name).grab_focus()
            self.window.activate_action("win.help")
            self.assertIn(text, find(self.window, "help").get_text())

    def test_select_on_focus(self):
        postcode = find(self.window, "postcode")
        self.assertTrue(wait_until(self.window.get_mapped))
        postcode.grab_focus_without_selecting()
        self.assertTrue(wait_until(lambda: postcode.get_selection_bounds() == (0, 8)))

        n_controllers = len(postcode.observe_controllers())
        postcode.app_select_on_focus = False
        self.assertEqual(len(postcode.observe_controllers()), n_controllers - 1)


unittest.main()
