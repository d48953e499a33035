"""The words of an alert. A title holds nothing that a player typed, since it becomes a mail's header."""

from cardtable.net.client.invitation import link, ssh_command
from cardtable.net.club.alert import Alert
from cardtable.tui.words import LANGUAGES, _, listed, set_language
from cardtable.tui.words.games import title_of
from cardtable.tui.words.lobby import time_in_words


def worded(
    alert: Alert, club: str, web_url: str, ssh_url: str, language: str | None = None
) -> tuple[str, str]:
    """The title and the body. `language` is the host's own, for its channels."""
    wanted = language if alert.kind == "announcement" else alert.language
    set_language(wanted if wanted and wanted in LANGUAGES else "en")
    title, body = _told(alert)
    body = body.format(
        names=listed(alert.names),
        winners=listed(alert.winners),
        time=time_in_words(alert.seconds),
        text=alert.text,
        game=title_of(alert.game),
        club=club or "cardtable",
    )

    def ways_to(code: str) -> str:
        return "\n".join(filter(None, (link(web_url, code), ssh_command(ssh_url, code))))

    parts = [body, link(web_url) if alert.kind == "announcement" else ways_to(alert.table)]
    if alert.stop_code:
        parts.append(_("To stop these alerts:") + "\n" + ways_to(alert.stop_code))
    return f"{club or 'cardtable'}: {title.format(game=title_of(alert.game))}", "\n\n".join(
        filter(None, parts)
    )


def _told(alert: Alert) -> tuple[str, str]:
    end = _("Your game with {names} is over.") + " "
    end += _("You won!") if alert.won else _("Won by {winners}.") if alert.winners else _("Nobody won.")
    return {
        "move": (_("your move in {game}"), _("It is your move against {names}. You have {time}.")),
        "deadline": (
            _("your time is running out in {game}"),
            _("You have {time} left for your move against {names}. Then a bot plays it."),
        ),
        "question": (
            _("a question in {game}"),
            _("A question waits for your answer in your game with {names}."),
        ),
        "end": (_("your game of {game} is over"), end),
        "invitation": (
            _("an invitation to {game}"),
            _("{names} invites you to a slow game of {game} at {club}."),
        ),
        "round": (
            _("a new round of your league"),
            _("A new round of your league at {club} has begun. You play {game} with {names}."),
        ),
        "recovery": (
            _("a code for your profile"),
            _(
                "An organiser has given out a code that links a new device to your profile."
                " If that was not for you, tell the host's owner."
            ),
        ),
        "recovered": (
            _("a new device on your profile"),
            _(
                "A new device was linked to your profile with an organiser's code."
                " If it is not yours, unlink it under “Your devices”, and tell the host's owner."
            ),
        ),
        "confirmation": (
            _("confirm your address"),
            _(
                "Your code is {text}. Type it at {club}, under “Alerts and days off”."
                " If you did not ask for it, do nothing, and no alert will come."
            ),
        ),
        "announcement": (_("announcement"), "{text}"),
    }[alert.kind]
