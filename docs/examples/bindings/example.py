# SPDX-License-Identifier: LGPL-2.1-or-later

"""A key and a category from Python."""

import gi

gi.require_version("Gassoc", "1.0")
from gi.repository import Gassoc, Gio, GObject  # noqa: E402

info = Gio.FileInfo()

history = Gassoc.Key.intern("history", list[str])
history[info] = ["created"]
history.ensure(info, list).append("named")
assert info in history and history.get(Gio.FileInfo()) is None


@Gassoc.category("app", Gio.FileInfo)
class App:
    app_starred: bool = False
    app_rating = Gassoc.Property(type=int, coerce=lambda info, rating: min(rating, 5))
    app_tags = Gassoc.Property(type=set[str], default_factory=set)
    app_opened = GObject.Signal(arg_types=(str,))

    @Gassoc.Property(type=str, depends_on=["app-starred"])
    def app_title(self: Gio.FileInfo) -> str:
        return f"{self.get_display_name()}{' *' if self.app_starred else ''}"

    def app_open(self, program: str) -> None:
        self.app_opened.emit(program)


info.set_display_name("Notes")
info.app_starred = True
assert info.get_property("app-title") == "Notes *"

info.app_rating = 9
info.app_tags.add("work")
assert (info.app_rating, info.app_tags) == (5, {"work"})

info.app_opened.connect(lambda _, program: history[info].append(program))
info.app_open("editor")
assert history.pop(info) == ["created", "named", "editor"]

Gassoc.uninstall(App)
