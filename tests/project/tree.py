"""Where the project's files are."""

import os
import re
from pathlib import Path

SOURCE = Path(os.environ["SOURCE_ROOT"])
BUILD = Path(os.environ["BUILD_ROOT"])
DEMO = BUILD / "docs/examples/demo"
SYMBOLS = (SOURCE / "gassoc/gassoc.symbols").read_text().split()
HEADERS = "".join(path.read_text() for path in sorted(SOURCE.glob("gassoc/gassoc-*.h*")))
EXPORTED = r"GASSOC_(?:API|AVAILABLE_IN_\w+)"


def public_names():
    """The functions, macros, types and constants that the headers declare."""
    code = re.sub(r"/\*.*?\*/", "", HEADERS, flags=re.S)
    names = re.findall(r"\b(?:GASSOC_[A-Z0-9_]+|Gassoc[A-Z]\w+|gassoc_\w+(?= \())\b", code)
    private = re.compile(rf"GASSOC_(PRIVATE_.*|INSIDE|COMPILATION)|{EXPORTED}"
                         r"|gassoc_(private|macro)_.*")
    return {name for name in names if not private.fullmatch(name)}
