#!/usr/bin/env python3
# SPDX-License-Identifier: LGPL-2.1-or-later
# PyGObject has no types of its own.
# mypy: allow-untyped-decorators, allow-subclassing-any

"""A file browser. Its columns, sorters and filters are in browser.ui, shared with the C version."""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gassoc": "1.0", "Gtk": "4.0"})

from gi.repository import Gassoc, Gio, GLib, GObject, Gtk  # noqa: E402


@Gassoc.category("app", Gio.FileInfo)
class BrowserInfo:
    @GObject.Property(type=str)
    def app_name(self: Gio.FileInfo) -> str:
        return str(self.get_display_name())

    @GObject.Property(type=Gio.Icon)
    def app_icon(self: Gio.FileInfo) -> Gio.Icon:
        return self.get_icon()

    @GObject.Property(type=GObject.TYPE_UINT64)
    def app_size(self: Gio.FileInfo) -> int:
        # A folder's own size says nothing about what is in it.
        return 0 if self.app_is_folder else int(self.get_attribute_uint64("standard::size"))

    @GObject.Property(type=str)
    def app_size_text(self: Gio.FileInfo) -> str:
        return "—" if self.app_is_folder else str(GLib.format_size(self.app_size))

    @GObject.Property(type=GObject.TYPE_INT64)
    def app_date(self: Gio.FileInfo) -> int:
        date = self.get_modification_date_time()
        return int(date.to_unix()) if date else 0

    @GObject.Property(type=str)
    def app_date_text(self: Gio.FileInfo) -> str:
        # A file that may be listed but not examined has no date.
        date = self.get_modification_date_time()
        return str(date.to_local().format("%-d %b %Y, %H:%M")) if date else "—"

    @GObject.Property(type=bool, default=False)
    def app_is_folder(self: Gio.FileInfo) -> bool:
        return bool(self.get_file_type() == Gio.FileType.DIRECTORY)

    @GObject.Property(type=bool, default=False)
    def app_is_hidden(self: Gio.FileInfo) -> bool:
        return bool(self.get_attribute_boolean("standard::is-hidden"))


@Gtk.Template(filename=str(Path(__file__).with_name("browser.ui")))
class BrowserWindow(Gtk.ApplicationWindow):
    __gtype_name__ = "BrowserWindow"

    files: Gtk.DirectoryList = Gtk.Template.Child()
    filtered: Gtk.FilterListModel = Gtk.Template.Child()
    rows: Gtk.SortListModel = Gtk.Template.Child()
    sorter: Gtk.MultiSorter = Gtk.Template.Child()
    by_name: Gtk.Sorter = Gtk.Template.Child()
    view: Gtk.ColumnView = Gtk.Template.Child()
    name_column: Gtk.ColumnViewColumn = Gtk.Template.Child()
    search: Gtk.SearchEntry = Gtk.Template.Child()
    up: Gtk.Button = Gtk.Template.Child()
    message: Gtk.Label = Gtk.Template.Child()

    def __init__(self, application: Gtk.Application) -> None:
        super().__init__(application=application)

        # Folders come first, then the chosen column decides, and then the name.
        self.sorter.append(self.view.get_sorter())
        self.sorter.append(self.by_name)
        self.view.sort_by_column(self.name_column, Gtk.SortType.ASCENDING)

        self.up.connect("clicked", self.go_up)
        self.view.connect("activate", self.activate_row)
        self.files.connect("notify", self.show_when_loaded)
        self.rows.connect("items-changed", self.update_message)
        self.search.connect("changed", self.update_message)

    def open_folder(self, folder: Gio.File) -> None:
        self.set_title(GLib.filename_display_name(folder.get_basename() or ""))
        self.up.set_sensitive(folder.has_parent(None))
        self.search.set_text("")
        self.files.set_file(folder)

    def go_up(self, _button: Gtk.Button) -> None:
        self.open_folder(self.files.get_file().get_parent())

    def activate_row(self, _view: Gtk.ColumnView, position: int) -> None:
        info = self.rows.get_item(position)
        if info.app_is_folder:
            self.open_folder(info.get_attribute_object("standard::file"))

    def show_when_loaded(self, files: Gtk.DirectoryList, _pspec: GObject.ParamSpec) -> None:
        # A view follows its first row, so it would scroll away as a long folder was sorted in.
        self.filtered.set_model(None if files.is_loading() else files)
        self.update_message()

    def update_message(self, *_signal_arguments: object) -> None:
        text = ""
        if error := self.files.get_error():
            text = error.message
        elif self.files.is_loading():
            text = "Loading…"
        elif self.rows.get_n_items() == 0:
            text = "No matches" if self.search.get_text() else "This folder is empty"

        self.message.set_text(text)
        self.message.set_visible(bool(text))


class Browser(Gtk.Application):
    def do_open(self, folders: list[Gio.File], _n_folders: int, _hint: str) -> None:
        for folder in folders:
            window = BrowserWindow(self)
            window.open_folder(folder)
            window.present()

    def do_activate(self) -> None:
        self.open([Gio.File.new_for_path(".")], "")


if __name__ == "__main__":
    flags = Gio.ApplicationFlags.HANDLES_OPEN | Gio.ApplicationFlags.NON_UNIQUE
    sys.exit(Browser(flags=flags).run(sys.argv))
