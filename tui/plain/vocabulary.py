"""Every command, by its English name, which works in any language, and what a typed word stands for."""

import difflib
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import NamedTuple, TypeVar

from cardtable.tui.words import _, pgettext

Commands = Mapping[str, Callable[[str], object]]  # each is given the rest of the line
Meaning = TypeVar("Meaning", bound=Hashable)
Spellings = Mapping[Meaning, Iterable[str]]


class Word(NamedTuple):
    name: str
    purpose: str
    harmless: bool = True  # so it may be shortened


def vocabulary() -> dict[str, Word]:
    return {
        # In a game
        "hand": Word(pgettext("command", "hand"), _("your cards")),
        "rows": Word(pgettext("command", "rows"), _("all four rows")),
        "row": Word(pgettext("command", "row"), _("one row, by its number")),
        "piles": Word(pgettext("command", "piles"), _("every card on show")),
        "scores": Word(pgettext("command", "scores"), _("how everyone stands")),
        "last": Word(pgettext("command", "last"), _("the latest moves")),
        "discards": Word(pgettext("command", "discards"), _("the deck and the discards")),
        "hint": Word(pgettext("command", "hint"), _("a good move, and why"), harmless=False),
        "undo": Word(pgettext("command", "undo"), _("take your last turn back"), harmless=False),
        "pause": Word(pgettext("command", "pause"), _("stop the game, or go on"), harmless=False),
        "concede": Word(pgettext("command", "concede"), _("give this game up")),
        "clock": Word(pgettext("command", "clock"), _("call the clock on a slow player"), harmless=False),
        "calloff": Word(pgettext("command", "calloff"), _("ask to end this game with no result")),
        # At a table
        "start": Word(pgettext("command", "start"), _("deal, with bots in the empty seats"), harmless=False),
        "again": Word(pgettext("command", "again"), _("play another game"), harmless=False),
        "change": Word(pgettext("command", "change"), _("change the game, its options or its bots")),
        "seats": Word(pgettext("command", "seats"), _("give a seat, a head start or your role")),
        "sit": Word(pgettext("command", "sit"), _("take a seat"), harmless=False),
        "review": Word(pgettext("command", "review"), _("go over your moves in the last game")),
        "code": Word(pgettext("command", "code"), _("how friends reach this table")),
        "invite": Word(pgettext("command", "invite"), _("invite someone, by name or from a list")),
        "leave": Word(pgettext("command", "leave"), _("go back to the main menu"), harmless=False),
        # In the lobby
        "play": Word(pgettext("command", "play"), _("play at once; add a game's name"), harmless=False),
        "daily": Word(pgettext("command", "daily"), _("the deal of the day, with one try"), harmless=False),
        "new": Word(pgettext("command", "new"), _("set up a table")),
        "tables": Word(pgettext("command", "tables"), _("the open tables")),
        "join": Word(pgettext("command", "join"), _("go to a table; add its code"), harmless=False),
        "watch": Word(pgettext("command", "watch"), _("watch a table; add its code"), harmless=False),
        "follow": Word(pgettext("command", "follow"), _("go to someone's table; add their name"), False),
        "games": Word(pgettext("command", "games"), _("your slow games and past games")),
        "learn": Word(pgettext("command", "learn"), _("a first lesson")),
        "puzzles": Word(pgettext("command", "puzzles"), _("your own mistakes, to play better")),
        "link": Word(pgettext("command", "link"), _("use your profile on another device"), harmless=False),
        "devices": Word(pgettext("command", "devices"), _("those that play as you, and your return code")),
        # Anywhere
        "time": Word(pgettext("command", "time"), _("how much time is left")),
        "who": Word(pgettext("command", "who"), _("who is here")),
        "say": Word(
            pgettext("command", "say"), _("chat; add your words, or none to hear the latest"), harmless=False
        ),
        "mute": Word(pgettext("command", "mute"), _("stop or start hearing someone; add their name"), False),
        "accept": Word(pgettext("command", "accept"), _("take up an invitation"), harmless=False),
        "next": Word(pgettext("command", "next"), _("the next slow game that waits for you"), False),
        "night": Word(pgettext("command", "night"), _("club nights: the standings, joining or opening one")),
        "away": Word(pgettext("command", "away"), _("alerts and days off, for slow games")),
        "report": Word(pgettext("command", "report"), _("show the organisers a line of chat")),
        "organise": Word(pgettext("command", "organise"), _("run the club")),
        "ladder": Word(pgettext("command", "ladder"), _("the best players; add month or year for a season")),
        "profile": Word(pgettext("command", "profile"), _("your results; or add someone's name")),
        "rules": Word(pgettext("command", "rules"), _("how the game is played")),
        "brief": Word(pgettext("command", "brief"), _("fewer words, or all of them again"), harmless=False),
        "name": Word(pgettext("command", "name"), _("change your name; add the new one"), harmless=False),
        "settings": Word(pgettext("command", "settings"), _("language, pace and fewer words")),
        "repeat": Word(pgettext("command", "repeat"), _("hear the last thing again")),
        "back": Word(pgettext("command", "back"), _("close a list, or undo a choice")),
        "help": Word(pgettext("command", "help"), _("this list")),
        "quit": Word(pgettext("command", "quit"), _("stop playing"), harmless=False),
    }


def word(command: str) -> str:
    """As the player would type it."""
    return vocabulary()[command].name


def folded(word: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word).casefold()))


def exactly(word: str, known: Spellings[Meaning]) -> list[Meaning]:
    wanted = folded(word) or word
    return [meaning for meaning, names in known.items() if wanted in ((folded(n) or n) for n in names)]


def meanings(word: str, known: Spellings[Meaning]) -> list[Meaning]:
    """The meanings that a word spells, or else those that it begins."""
    start = folded(word)
    begun = (meaning for meaning, names in known.items() if any(folded(n).startswith(start) for n in names))
    return exactly(word, known) or (list(begun) if start else [])


def nearest(word: str, known: Spellings[Meaning]) -> Meaning | None:
    """What a slip of the fingers may have been meant as."""
    by_name = {folded(name): meaning for meaning, names in known.items() for name in names}
    shuffled = [name for name in by_name if sorted(name) == sorted(folded(word))]
    close = shuffled or difflib.get_close_matches(folded(word), by_name, n=1, cutoff=0.6)
    return by_name[close[0]] if close else None


def number_in(text: str) -> int | None:
    digits = text.strip().rstrip(".:")
    return int(digits) if digits.isdecimal() else None
