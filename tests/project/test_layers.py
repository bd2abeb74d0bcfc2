#!/usr/bin/env python3
"""The library's files use each other one way only, by every kind of include and by every call."""

import graphlib
import re
import unittest

from tree import SOURCE

ROOT = SOURCE / "gassoc"

# For each layer, the public headers that it implements.
LAYERS = {
    "base": "error version",
    "storage": "",
    "association": "association class-value key policy scalar",
    "category": "category define macros method override property protocol signal",
    "script": "script",
    "debug": "debug",
}
RANKS = {layer: rank for rank, layer in enumerate(LAYERS)}
OWNERS = {f"gassoc-{name}.h": layer for layer, names in LAYERS.items() for name in names.split()}
FILES = {path: re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.S)
         for layer in LAYERS for path in sorted((ROOT / layer).iterdir())}

# A function's name in a string or a prototype is no use of it.
NO_USE = re.compile(r'"(\\.|[^"\n])*"|^GASSOC_A\w+\n[^;]*;', re.M)


def unit(path):
    """A source file and its private header count as one."""
    return f"{path.parent.name}/{path.stem.removesuffix('-private')}"


def includes(path):
    """The library's own files that a file includes, however it spells them."""
    for name in re.findall(r'^\s*#\s*include\s*["<](.*gassoc.*)[">]', FILES[path], flags=re.M):
        beside = (path.parent / name).resolve()
        yield beside if beside.exists() else (SOURCE / name).resolve()


def layer_of(path):
    return OWNERS[path.name] if path.parent == ROOT else path.parent.name


def uses():
    """For each unit, those whose private header it includes or whose functions it names."""
    definers = {name: unit(path) for path, text in FILES.items()
                for name in re.findall(r"^(gassoc_\w+) \([^;]*?\n{", text, flags=re.M)}
    graph = {unit(path): set() for path in FILES}
    for path, text in FILES.items():
        used = {unit(each) for each in includes(path) if each.parent != ROOT}
        names = re.findall(r"gassoc_\w+", NO_USE.sub("", text))
        used |= {definers[name] for name in names if name in definers}
        graph[unit(path)] |= used - {unit(path)}
    return graph


class Layers(unittest.TestCase):
    def test_every_folder_is_a_layer(self):
        folders = {path.name for path in ROOT.iterdir() if path.is_dir()}
        self.assertEqual(folders - {"bindings"}, set(LAYERS))

    def test_includes_go_one_way(self):
        for path in FILES:
            for included in includes(path):
                with self.subTest(path.name, included=included.name):
                    self.assertLessEqual(RANKS[layer_of(included)], RANKS[layer_of(path)])

    def test_calls_go_one_way(self):
        for user, used in uses().items():
            above = {each for each in used
                     if RANKS[each.split("/")[0]] > RANKS[user.split("/")[0]]}
            self.assertEqual(above, set(), user)

    def test_no_circle_of_files(self):
        graphlib.TopologicalSorter(uses()).prepare()

    def test_storage_is_sealed(self):
        for path, text in FILES.items():
            if layer_of(path) != "storage":
                with self.subTest(path.name):
                    entries = {each.name for each in includes(path) if layer_of(each) == "storage"}
                    self.assertLessEqual(entries, {"gassoc-storage-private.h"})
                    self.assertNotRegex(text, r"gassoc_(un)?lock|gassoc_(map|manager)_|slot->")

    def test_lower_layers_know_nothing_of_their_users(self):
        for path, text in FILES.items():
            with self.subTest(path.name):
                if layer_of(path) != "script":
                    self.assertNotRegex(text, r"PyG?Object|JSObject")
                if layer_of(path) in ("storage", "association"):
                    self.assertNotRegex(text, r"pspec|g_object_notify")


unittest.main()
