# SPDX-License-Identifier: LGPL-2.1-or-later

# Without this, a checker that lacks PyGObject's own stubs would take the rest of it to be missing.

from typing import Any

def __getattr__(name: str) -> Any: ...
