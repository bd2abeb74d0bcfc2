# SPDX-License-Identifier: LGPL-2.1-or-later

"""Categories on the widgets of the GTK whose version is the argument."""

import gc
import sys
import unittest

import gi
from support import Case, Gassoc, GObject, Peer

gi.require_version("Gtk", sys.argv.pop())
from gi.repository import Gtk  # noqa: E402

IS_GTK4 = Gtk.get_major_version() == 4
changed = []


@Gassoc.category("app", Gtk.Widget)
class App:
    app_callback = GObject.Property()
    app_dim = Gassoc.Property(type=bool, inherited=True,
                              changed=lambda widget, *_: changed.append(widget))

    def do_constructed(self):
        self.was_hooked = True


def window_with(child):
    window = Gtk.Window()
    window.set_child(child) if IS_GTK4 else window.add(child)
    return window


class Widgets(Case):
    def tearDown(self):
        changed.clear()

    def test_values_reach_children_and_popups(self):
        button = Gtk.Button()
        window = window_with(button)
        if IS_GTK4:
            popups = [Gtk.Popover()]
            popups[0].set_parent(button)
        else:
            popups = [Gtk.Popover(relative_to=button), Gtk.Menu(attach_widget=button)]

        button.app_dim = True
        self.assertEqual([each.app_dim for each in [window, *popups]],
                         [False] + [True] * len(popups))
        self.assertEqual([changed.count(each) for each in [window, button, *popups]],
                         [0, 1] + [1] * len(popups))
        if IS_GTK4:
            popups[0].unparent()
        window.destroy()

    def test_callbacks_run_on_a_floating_widget(self):
        builder = Gtk.Builder.new_from_string(
            "<interface><object class='GtkLabel' id='made'><property name='app-dim'>1</property>"
            "</object></interface>", -1)
        for label in Gtk.Label(app_dim=True), builder.get_object("made"):
            self.assertTrue(label.was_hooked)
            self.assertIn(id(label), map(id, changed))

    def test_buttons_go_with_their_window(self):
        for _ in range(20):
            button = Gtk.Button(label="Go")
            button.app_callback = lambda button=button: button.get_label()
            Peer.watch(button)
            window = window_with(button)
            del button
            gc.collect()
            self.assertEqual(window.get_child().app_callback(), "Go")
            window.destroy()
        del window
        gc.collect()
        gc.collect()
        self.assertEqual(Peer.count_watched(), 0)


unittest.main()
