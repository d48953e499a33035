"""Words about a table's seats and its link, for the waiting room and the games alike."""

from cardtable.net.protocol.messages import SeatView
from cardtable.tui.session import Session
from cardtable.tui.widgets.bars import Notice
from cardtable.tui.words import _, level_name


def seat_note(seat: SeatView) -> str:
    if seat.bot:
        return _("{level} bot").format(level=level_name(seat.bot))
    return _("bot plays") if seat.covered else _("away") if seat.away else ""


def rejoin_code(session: Session) -> str | None:
    """For a guest, whom the host cannot otherwise recognise."""
    code = session.table.rejoin_code if session.table else None
    return f"{code[:4]}-{code[4:]}" if code and not session.link.welcome.recognised else None


def trouble(session: Session) -> Notice | None:
    if session.outage == "stopping":
        return Notice(_("The host has stopped; games are saved. Waiting a moment for a restart…"))
    if session.outage:
        return Notice(_("The link is down. Reconnecting…"))
    if session.table and session.table.unsaved:
        return Notice(_("Cannot save: the disk is full or failing. Play resumes when it can."))
    return None
