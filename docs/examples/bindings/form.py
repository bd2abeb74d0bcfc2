#!/usr/bin/env python3
# SPDX-License-Identifier: LGPL-2.1-or-later
"""A form whose behaviour is set in form.ui, which it shares with the C version.

The code gives three properties to every widget, and knows nothing of the form's fields.
"""

from pathlib import Path

import gi

gi.require_versions({"Gassoc": "1.0", "Gtk": "4.0"})

from gi.repository import Gassoc, Gio, GLib, Gtk  # noqa: E402

UI = Path(__file__).resolve().parent.parent / "form" / "form.ui"

selectors = Gassoc.Key.new("selector", Gtk.EventController)


def apply_read_only(widget: Gtk.Widget, _old: bool, is_read_only: bool) -> None:
    if isinstance(widget, Gtk.CheckButton):
        widget.set_sensitive(not is_read_only)
    elif isinstance(widget, Gtk.Entry):
        widget.set_editable(not is_read_only)
        widget.props.secondary_icon_name = "changes-prevent-symbolic" if is_read_only else None


def select_all(widget: Gtk.Widget, _clock: object) -> bool:
    widget.select_region(0, -1)
    return bool(GLib.SOURCE_REMOVE)


def apply_select_on_focus(widget: Gtk.Widget, _old: bool, selects: bool) -> None:
    if not isinstance(widget, Gtk.Editable):
        return
    if not selects:
        widget.remove_controller(selectors.pop(widget))
        return

    # A click places the cursor after it has moved the focus, so the selection has to come later.
    focus = Gtk.EventControllerFocus()
    focus.connect("enter", lambda focus: focus.get_widget().add_tick_callback(select_all))
    widget.add_controller(focus)
    selectors[widget] = focus


@Gassoc.category("app", Gtk.Widget)
class Form:
    app_read_only = Gassoc.Property(type=bool, inherited=True, changed=apply_read_only)
    app_help_topic = Gassoc.Property(type=str, inherited=True)
    app_select_on_focus = Gassoc.Property(type=bool, changed=apply_select_on_focus)


def show_help(_action: Gio.Action, _parameter: None, label: Gtk.Label) -> None:
    window = label.get_root()
    label.set_text((window.get_focus() or window).app_help_topic)


def open_window(application: Gtk.Application) -> None:
    builder = Gtk.Builder.new_from_file(str(UI))
    window = builder.get_object("window")

    action = Gio.SimpleAction(name="help")
    action.connect("activate", show_help, builder.get_object("help"))
    window.add_action(action)

    window.set_application(application)
    window.present()


if __name__ == "__main__":
    program = Gtk.Application(flags=Gio.ApplicationFlags.NON_UNIQUE)
    program.connect("activate", open_window)
    raise SystemExit(program.run())
