"""The screens and dialogs. None imports the app or the screen that comes next: it posts one of `routes`."""

from cardtable.tui.internals import quick_import  # noqa: F401 - before any screen imports Textual
