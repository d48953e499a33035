"""The actions of `cardtable admin`."""

import argparse
import re

OWNER = "(owner)"
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_LONGEST_SECONDS = 3650 * _SECONDS["d"]


def add_admin_flags(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")

    def action(name: str, purpose: str, /, **arguments: str) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=purpose, description=purpose[0].upper() + purpose[1:] + ".")
        for argument, meaning in arguments.items():
            added.add_argument(argument, metavar=argument.upper(), help=meaning)
        return added

    member, someone = "a member's name", "a name, or an address as `who` shows it"
    members = action("members", "list everyone who has a profile")
    members.add_argument("name", nargs="?", default="", metavar="NAME", help="or a part of one")
    members.add_argument("--json", action="store_true", help="one object a line")
    organiser = action("organiser", "let a member run the club from the app", name=member)
    organiser.add_argument("--remove", action="store_true", help="take that away again")
    action("link", "give a one-time code to a member who has lost their device", name=member)
    action("rename", "rename a member", name=member, new="the new one")
    action("free", "free a member's name for someone else", name=member)
    action("say", "announce something to everyone").add_argument("text", nargs="+", metavar="TEXT")
    notice = action("notice", "put up a notice in the lobby; with no text, take it down")
    notice.add_argument("text", nargs="*", metavar="TEXT")
    night = action("night", "open a club night, or a league", name="for the lobby and the podium")
    night.add_argument(
        "--game", type=str.lower, default="both", help="cubirds, gobbit, or both by turns (the default)"
    )
    night.add_argument("--rounds", type=int, default=3, metavar="N", help="(default: 3)")
    night.add_argument(
        "--at", metavar="TIME", help="such as 20:30 or '2027-03-05 20:30' (default: now; a league, in a day)"
    )
    night.add_argument(
        "--days", type=int, default=0, metavar="N", help="for each round, which makes it a league"
    )
    action("endnight", "end a night or a league early", code="as `cardtable nights` shows it")
    action("reports", "list the lines that players have reported")
    action("close", "close a report", id="as `reports` shows it")
    action("who", "list who is connected")
    action("remove", "disconnect someone", who=someone)
    for restriction in (
        action("mute", "keep someone out of the chat", who="a name"),
        action("ban", "disconnect someone and keep them out", who=someone),
    ):
        length = "such as 30m, 12h or 7d (default: until it is lifted)"
        restriction.add_argument("--for", dest="seconds", type=duration, metavar="TIME", help=length)
    action("unmute", "lift a mute", who="as `mutes` shows it")
    action("unban", "lift a ban", who="as `bans` shows it")
    action("mutes", "list the mutes")
    action("bans", "list the bans")
    action("strike", "strike a result from the ratings", id="the game's, as `cardtable history` shows it")
    action("log", "list what organisers have done")
    stop = action("stop", "warn the players, and then stop the host")
    when = stop.add_mutually_exclusive_group()
    when.add_argument("--in", dest="seconds", type=duration, default=60, metavar="TIME", help="(default: 1m)")
    when.add_argument("--cancel", action="store_true", help="call off a stop that is planned")


def duration(text: str) -> int:
    parts = re.fullmatch(
        r"([0-9]{1,9}) ?(s|sec|m|min|h|d|w|(?:second|minute|hour|day|week)s?)", text.strip().lower()
    )
    if not parts or not 0 < (seconds := int(parts[1]) * _SECONDS[parts[2][0]]) <= _LONGEST_SECONDS:
        raise argparse.ArgumentTypeError(f"a time is such as 30m, 12h or 7d, up to ten years; not {text!r}")
    return seconds
