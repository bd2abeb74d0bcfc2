# SPDX-License-Identifier: LGPL-2.1-or-later

"""The compiled shortcuts load. The overrides would quietly do without them."""

import importlib

import gi

gi.require_version("Gassoc", "1.0")
importlib.import_module("gi.repository.Gassoc")
importlib.import_module("_gassoc_shortcuts")
