# SPDX-License-Identifier: LGPL-2.1-or-later

"""What the stubs must reject. mypy fails if it has no use for one of the comments."""

from gi.repository import Gassoc, GObject

owner = GObject.Object()
counts = Gassoc.Key.new("counts", list[int])


class App:
    app_size = Gassoc.Property(type=int)


counts[owner] = "text"  # type: ignore[assignment]
counts[owner].append("text")  # type: ignore[arg-type]
counts.get(owner).append(1)  # type: ignore[union-attr]
App().app_size = "text"  # type: ignore[assignment]
Gassoc.Property(type=int, inherit=True)  # type: ignore[call-overload]
