# SPDX-License-Identifier: LGPL-2.1-or-later

"""Associations and a category from Python."""

import gi

gi.require_version("Gassoc", "1.0")
from gi.repository import Gassoc, Gio, GObject  # noqa: E402

info = Gio.FileInfo()
history = ["created"]

key = Gassoc.Key.intern("history", object)
Gassoc.set_value(info, key, history, Gassoc.Policy.RETAIN)
found, value = Gassoc.get_value(info, key)
assert found and value is history


@Gassoc.category("app", Gio.FileInfo)
class App:
    app_starred = GObject.Property(type=bool, default=False)
    app_opened = GObject.Signal(arg_types=(str,))

    @Gassoc.Property(type=str, depends_on=["app-starred"])
    def app_title(self):
        return self.get_display_name() + (" *" if self.app_starred else "")

    def app_open(self, program: str) -> None:
        self.app_opened.emit(program)


info.set_display_name("Notes")
info.app_starred = True
assert info.get_property("app-title") == "Notes *"

info.app_opened.connect(lambda _, program: history.append(program))
info.app_open("editor")
assert history == ["created", "editor"]
