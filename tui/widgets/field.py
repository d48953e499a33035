"""A line to type in. It takes keys from its page, so none is lost while a dialog opens."""

from rich.cells import cell_len

from cardtable.tui.widgets.canvas import Canvas
from cardtable.tui.widgets.painted import Painted
from cardtable.tui.widgets.spans import Span


class Field(Painted[tuple[str, int, bool]]):
    surface = "card"

    def __init__(self, limit: int, text: str = "", secret: bool = False) -> None:
        super().__init__()
        self._limit, self._secret = limit, secret
        self.text, self._caret = text, len(text)
        self._suggested = bool(text)  # typing replaces a suggestion
        self.model = (self.text, self._caret, self._suggested)

    def take_key(self, key: str, character: str | None) -> bool:
        before, after = self.text[: self._caret], self.text[self._caret :]
        if character and character.isprintable():
            self.insert(character)
        elif key == "backspace":
            self._set("" if self._suggested else before[:-1], after)
        elif key == "delete":
            self._set(before, after[1:])
        elif key == "ctrl+u":
            self.clear()
        elif key in ("left", "right", "home", "end"):
            caret = {"left": max(len(before) - 1, 0), "right": len(before) + 1, "home": 0}.get(
                key, len(self.text)
            )
            self._set(self.text[:caret], self.text[caret:])
        else:
            return False
        return True

    def insert(self, typed: str) -> None:
        before, after = ("", "") if self._suggested else (self.text[: self._caret], self.text[self._caret :])
        printable = "".join(character for character in typed if character.isprintable())
        self._set(before + printable[: self._limit - len(before + after)], after)

    def clear(self) -> None:
        self._set("", "")

    def paint(self, canvas: Canvas, model: tuple[str, int, bool]) -> None:
        text, caret, suggested = model
        text = "*" * len(text) if self._secret else text
        before, under, after = text[:caret], text[caret : caret + 1] or " ", text[caret + 1 :]
        while before and cell_len(before + under) > canvas.width - 2:
            before = before[1:]
        while after and cell_len(before + under + after) > canvas.width - 2:
            after = after[:-1]
        caret_surface = "select" if canvas.look.mono else "back"
        canvas.write(
            1,
            0,
            [
                Span(before, surface="lit" if suggested else None),
                Span(under, surface=caret_surface),
                Span(after),
            ],
        )

    def _set(self, before: str, after: str) -> None:
        self.text, self._caret, self._suggested = before + after, len(before), False
        self.show((self.text, self._caret, False))
