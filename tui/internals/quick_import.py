"""Imports Textual without four widgets that the app never shows.

Its command palette wants one name from `textual.types`, which brings them all, and delays a first frame.
"""

import sys
from importlib import import_module

if "textual.types" not in sys.modules:
    sys.modules["textual.types"] = import_module("textual._types")  # which has that name
    try:
        import_module("textual.command")
    finally:
        del sys.modules["textual.types"]
