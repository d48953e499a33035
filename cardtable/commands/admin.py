"""`cardtable admin`: the owner's side of the host on this data folder, whether or not it is running."""

import argparse
import json
import time
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from cardtable.commands.admin_flags import OWNER
from cardtable.commands.columns import as_date, print_table
from cardtable.errors import CommandError
from cardtable.folders import used_data_folder
from cardtable.net.clock import DAY_SECONDS
from cardtable.net.club.identities import guests_at
from cardtable.net.club.start_times import seconds_until
from cardtable.net.host import HostError, admin
from cardtable.net.host.addresses import origin
from cardtable.net.host.admin import AdminRequest, ListedVisitor, same_name
from cardtable.net.host.admin_handler import Ask, as_the_owner
from cardtable.net.lobby.nights.deals import can_be_played
from cardtable.net.protocol import nights, organising
from cardtable.net.protocol.messages import Refused
from cardtable.net.protocol.organising import Logged, Member
from cardtable.net.store import StoreError, blocking
from cardtable.net.text import MAX_CHAT_CHARS, plain
from cardtable.rules import GAMES
from cardtable.tui.words import notices
from cardtable.tui.words import organising as words
from cardtable.tui.words.lobby import time_in_words

MAX_TYPED_CHARS = 128

Answer = TypeVar("Answer")


def run(args: argparse.Namespace) -> int:
    async def act() -> None:
        async with as_the_owner(folder := used_data_folder()) as ask:
            await getattr(Owner(ask, folder), args.action)(args)

    try:
        blocking(act())
    except (HostError, StoreError) as error:
        raise CommandError(str(error)) from None
    return 0


class Owner:
    """A public method for each action."""

    def __init__(self, ask: Ask, folder: Path) -> None:
        self._ask, self._folder = ask, folder

    # Visitors

    async def who(self, _args: argparse.Namespace) -> None:
        here = (await self._answer(admin.Who(), admin.Visitors)).here
        rows = [(e.door, e.address, e.table or "-", e.identity or "guest", e.name) for e in here]
        print_table(("DOOR", "ADDRESS", "TABLE", "IDENTITY", "NAME"), rows, "Nobody is connected.")

    async def remove(self, args: argparse.Namespace) -> None:
        if not (named := _named((await self._answer(admin.Who(), admin.Visitors)).here, args.who)):
            raise CommandError(f"{args.who!r} is not connected; see `cardtable admin who`")
        for entry in named:
            await self._answer(admin.Remove(entry.tag), Logged)
            print(f"Removed {entry.name} ({entry.address}).")

    async def stop(self, args: argparse.Namespace) -> None:
        request = admin.Stop(None if args.cancel else args.seconds)
        await self._do(request, not_now="no stop is planned")

    # Members

    async def members(self, args: argparse.Namespace) -> None:
        members = await self._members(args.name)
        if args.json:
            for one in members:
                seen = one.seen and datetime.fromtimestamp(one.seen).astimezone().isoformat()
                facts = {"name": one.name, "id": one.id, "last_visit": seen}
                print(json.dumps(facts | {"organiser": one.organiser, "online": one.online}))
            return
        rows = [("now" if m.online else as_date(m.seen), "organiser" * m.organiser, m.name) for m in members]
        print_table(
            ("LAST VISIT", "ROLE", "NAME"),
            rows,
            "No member has such a name." if args.name else "No members yet.",
        )

    async def organiser(self, args: argparse.Namespace) -> None:
        await self._do(admin.NameOrganiser((await self._member(args.name)).id, not args.remove))

    async def rename(self, args: argparse.Namespace) -> None:
        await self._do(organising.RenameMember((await self._member(args.name)).id, _typed(args.new)))

    async def free(self, args: argparse.Namespace) -> None:
        await self._do(organising.FreeName((await self._member(args.name)).id))

    async def link(self, args: argparse.Namespace) -> None:
        asked = organising.AskRecoveryCode((await self._member(args.name)).id)
        recovery = await self._answer(asked, organising.RecoveryCode)
        print(recovery.code, *words.recovery_advice(recovery, by_owner=True), sep="\n")

    # Announcements

    async def say(self, args: argparse.Namespace) -> None:
        await self._do(organising.Announce(_typed(" ".join(args.text), 5 * MAX_CHAT_CHARS)))

    async def notice(self, args: argparse.Namespace) -> None:
        await self._do(organising.SetNotice(_typed(" ".join(args.text), 5 * MAX_CHAT_CHARS)))

    # Nights

    async def night(self, args: argparse.Namespace) -> None:
        playable = tuple(game for game in GAMES if can_be_played(game, league=bool(args.days)))
        if args.game not in ("both", *playable):
            kind = "league" if args.days else "night"
            raise CommandError(f"a {kind} is of {' or '.join(playable)}, not {args.game!r}")
        if not 1 <= args.rounds <= nights.MAX_ROUNDS:
            raise CommandError(f"--rounds is from 1 to {nights.MAX_ROUNDS}, not {args.rounds}")
        if not 0 <= args.days <= nights.MAX_ROUND_DAYS:
            raise CommandError(f"--days is from 1 to {nights.MAX_ROUND_DAYS}, not {args.days}")
        wait = DAY_SECONDS * bool(args.days) if args.at is None else seconds_until(args.at, time.time())
        if wait is None or wait > nights.MAX_DAYS_AHEAD * DAY_SECONDS:
            raise CommandError(
                f"--at is a time in the next {nights.MAX_DAYS_AHEAD} days, such as 20:30 or "
                f"'{as_date(int(time.time()) + DAY_SECONDS)}'; not {args.at!r}"
            )
        games = playable if args.game == "both" else (args.game,)
        wish = nights.OpenNight(_typed(args.name), games, args.rounds, wait, args.days)
        opened = await self._answer(wish, admin.NightDone)
        print(f"{opened.name} is open. It starts at {as_date(opened.starts)}, and its code is {opened.code}.")

    async def endnight(self, args: argparse.Namespace) -> None:
        if not isinstance(ended := await self._ask(admin.EndNight(_typed(args.code))), admin.NightDone):
            raise CommandError(f"no open night has the code {args.code!r}; see `cardtable nights`")
        print(f"Ended {ended.name}.")

    # Manners

    async def reports(self, _args: argparse.Namespace) -> None:
        reports = (await self._answer(organising.AskReports(), organising.Reports)).reports
        for report in reports:
            print(f"{report.id}  {as_date(report.at)}  {plain(words.report_heading(report))}")
            for place, line in enumerate(report.lines):
                print(f"  {'>' if place == report.line else ' '} {plain(f'{line.name}: {line.text}')}")
        print("`cardtable admin close ID` closes one." if reports else "No report is open.")

    async def close(self, args: argparse.Namespace) -> None:
        await self._do(organising.CloseReport(_typed(args.id).lower()))

    async def mute(self, args: argparse.Namespace) -> None:
        await self._do(organising.Restrict("mute", await self._member_or_guest(args.who), args.seconds))

    async def ban(self, args: argparse.Namespace) -> None:
        who, length = args.who, f" It lasts {time_in_words(args.seconds)}." if args.seconds else ""
        if address := _address(who):
            await self._answer(admin.BanTargets("", [address], args.seconds), Logged)
            print(f"Banned the address {address}.{length}")
            return
        visitors = await self._ask(admin.Who())
        here, departed = (
            (visitors.here, visitors.departed) if isinstance(visitors, admin.Visitors) else ([], [])
        )
        named = _named(here, who, departed)
        member = None if any(entry.is_known_as(who) for entry in named) else await self._member_if_any(who)
        if member:
            await self._answer(organising.Restrict("ban", member.id, args.seconds), Logged)
            address = next((entry.address for entry in named if entry.identity == member.id), "")
            print(_banned_line(member.name, address) + length)
            return
        if not named:
            raise CommandError(f"{who!r} is not connected, and is no member; see `cardtable admin members`")
        targets = [target for entry in named for target in _ban_targets(entry)]
        await self._answer(admin.BanTargets(named[0].name, targets, args.seconds), Logged)
        guest = f"Banned {named[0].name}, a guest, and so everyone at {named[0].address}."
        print((_banned_line(named[0].name, named[0].address) if named[0].identity else guest) + length)

    async def unmute(self, args: argparse.Namespace) -> None:
        await self._lift("mute", args.who)

    async def unban(self, args: argparse.Namespace) -> None:
        await self._lift("ban", _address(args.who) or args.who)

    async def bans(self, _args: argparse.Namespace) -> None:
        bans = [ban for ban in (await self._answer(admin.AskBans(), admin.Bans)).bans if not ban.is_mute]
        rows = [(as_date(ban.since), as_date(ban.until), ban.who, plain(ban.name)) for ban in bans]
        print_table(("SINCE", "UNTIL", "WHO", "NAME"), rows, "Nobody is banned.")

    async def mutes(self, _args: argparse.Namespace) -> None:
        listed = (await self._answer(organising.AskRestrictions(), organising.Restrictions)).restrictions
        rows = [
            (as_date(one.since), as_date(one.until), plain(one.name)) for one in listed if one.how == "mute"
        ]
        print_table(("SINCE", "UNTIL", "NAME"), rows, "Nobody is muted.")

    # Results, and the log

    async def strike(self, args: argparse.Namespace) -> None:
        await self._do(organising.StrikeResult(_typed(args.id).lower()))

    async def log(self, _args: argparse.Namespace) -> None:
        entries = (await self._answer(organising.AskLog(), organising.Log)).entries
        rows = [(as_date(one.at), words.signed_deed(one, OWNER)) for one in reversed(entries)]
        print_table(("WHEN", "WHO, AND WHAT"), rows, "Nothing has been done yet.")

    async def _lift(self, how: organising.Restriction, who: str) -> None:
        rows = (await self._answer(admin.AskBans(), admin.Bans)).bans
        meant = {
            (ban.name or ban.who, ban.since) for ban in rows if who == ban.who or same_name(who, ban.name)
        }
        listed = (await self._answer(organising.AskRestrictions(), organising.Restrictions)).restrictions
        if not (
            lifted := [one for one in listed if who and one.how == how and (one.name, one.since) in meant]
        ):
            raise CommandError(f"there is no {how} on {who!r}; see `cardtable admin {how}s`")
        for one in lifted:
            await self._do(organising.LiftRestriction(one.id))

    async def _members(self, typed: str) -> Sequence[Member]:
        return (await self._answer(organising.AskMembers(_typed(typed)), organising.Members)).members

    async def _member_if_any(self, typed: str) -> Member | None:
        typed = typed.strip()
        found = [one for one in await self._members(typed) if typed == one.id or same_name(typed, one.name)]
        if len(found) > 1:
            raise CommandError(f"{len(found)} members go by {typed!r}; give an id from `members --json`")
        return found[0] if found else None

    async def _member(self, typed: str) -> Member:
        if member := await self._member_if_any(typed):
            return member
        raise CommandError(f"there is no member {typed!r}; see `cardtable admin members`")

    async def _member_or_guest(self, typed: str) -> str:
        visitors = await self._ask(admin.Who())
        named = _named(visitors.here, typed) if isinstance(visitors, admin.Visitors) else []
        return named[0].profile if named else (await self._member(typed)).id

    async def _do(self, request: AdminRequest, **complaints: str) -> None:
        print(words.deed((await self._answer(request, Logged, **complaints)).entry))

    async def _answer(self, request: AdminRequest, kind: type[Answer], **complaints: str) -> Answer:
        """`complaints` are better words for some refusals."""
        answer = await self._ask(request)
        if isinstance(answer, kind):
            return answer
        if isinstance(answer, Refused):
            raise CommandError(complaints.get(answer.reason) or notices.refusal(answer.reason, answer.detail))
        raise CommandError(
            f"no host is running on {self._folder}; run this as its user, with its CARDTABLE_HOME"
        )


def _typed(text: str, most: int = MAX_TYPED_CHARS) -> str:
    return plain(text)[:most]


def _ban_targets(entry: ListedVisitor) -> list[str]:
    """What to ban so that the visitor cannot come back by leaving out a key or changing their name."""
    if not entry.identity:
        return [entry.address]
    return [entry.identity, guests_at(entry.address), *filter(None, [entry.computer])]


def _banned_line(name: str, address: str) -> str:
    if not address:
        return f"Banned {name}, on all their devices."
    return (
        f"Banned {name}'s key or token, and keyless guests from their address. "
        f"If they come back with a new one, ban {address}."
    )


def _named(
    entries: list[ListedVisitor], who: str, departed: Sequence[ListedVisitor] = ()
) -> list[ListedVisitor]:
    """The visitor who has that name now, or else the last who had it, and their other windows."""
    named = [entry for entry in entries if entry.is_known_as(who)]
    named = named or [entry for entry in (*departed, *entries) if entry.was_known_as(who)][-1:]
    identities = {entry.identity for entry in named} - {None}
    return named + [entry for entry in entries if entry.identity in identities and entry not in named]


def _address(who: str) -> str | None:
    try:
        return origin(who)
    except ValueError:
        return None
