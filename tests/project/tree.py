"""Where the project's files are."""

import os
import re
from pathlib import Path

SOURCE = Path(os.environ["SOURCE_ROOT"])
BUILD = Path(os.environ["BUILD_ROOT"])
DEMO = BUILD / "docs/examples/demo"
SYMBOLS = (SOURCE / "gassoc/gassoc.symbols").read_text().split()
HEADERS = "".join(path.read_text() for path in sorted(SOURCE.glob("gassoc/gassoc-*.h*")))


def public_names():
    """The functions, macros, types and constants that the headers declare."""
    code = re.sub(r"/\*.*?\*/", "", HEADERS, flags=re.S)
    names = re.findall(r"\b(?:GASSOC_[A-Z0-9_]+|Gassoc[A-Z]\w+)\b", code)
    private = re.compile(r"GASSOC_(PRIVATE_.*|INSIDE|COMPILATION|API)")
    return {name for name in names if not private.fullmatch(name)} | set(SYMBOLS)
