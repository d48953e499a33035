"""Being away: alerts, and days off from slow games."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cardtable.net.protocol.club_messages import DaysOff

_Word = Annotated[str, Meta(max_length=128)]
Way = Literal["mail", "ntfy"]


class _Tagged(Struct, frozen=True, tag=True):
    pass


class AskAlerts(_Tagged, frozen=True):
    """Answered by Alerts, as are the next five."""


class SetEmail(_Tagged, frozen=True):
    """The host mails it a code, and nothing else until ConfirmEmail."""

    address: _Word
    language: _Word = "en"  # of the alerts, unless the profile's settings name one


class ConfirmEmail(_Tagged, frozen=True):
    code: _Word


class TakeTopic(_Tagged, frozen=True):
    """The host makes up a private topic on its ntfy server."""

    language: _Word = "en"


class StopAlerts(_Tagged, frozen=True):
    way: Way


class TakeDaysOff(_Tagged, frozen=True):
    """The sender's time in slow games stands still."""

    days: Annotated[int, Meta(ge=0, le=366)]  # on top of any that are running; 0 ends those


class Alerts(_Tagged, frozen=True):
    days_off: DaysOff
    email: str = ""
    confirmed: bool = False
    topic_url: str = ""


class AlertsStopped(_Tagged, frozen=True):
    """The answer to the stop code from an alert, which anyone may give as they would a table's code."""


AlertIntent = AskAlerts | SetEmail | ConfirmEmail | TakeTopic | StopAlerts | TakeDaysOff
AlertMessage = Alerts | AlertsStopped
