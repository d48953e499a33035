"""An invitation, with its two answers. It takes no key and no focus from the screen."""

from collections.abc import Sequence

from cardtable.net.protocol.club_messages import Invitation
from cardtable.tui.widgets.bars import Bar
from cardtable.tui.words import lobby
from cardtable.tui.words.spans import Line, Span, width_of


class InvitationBar(Bar):
    surface = "card"
    _invitation: Invitation | None = None

    def show(self, invitation: Invitation | None) -> None:
        self._invitation, self.display = invitation, invitation is not None
        self.refresh()

    def lines(self, width: int, height: int) -> Sequence[Line]:
        if not self._invitation:
            return [[]]
        if height > 1:
            return [lobby.invitation_line(self._invitation, width), [Span(" "), *lobby.invitation_answers()]]
        left, right = lobby.invitation_sides(self._invitation, width)
        return [[*left, Span(" " * (width - width_of(left) - width_of(right) - 1)), *right]]
