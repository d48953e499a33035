"""The organiser's screen: members, announcements, manners, results and the log."""

import time
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from cardtable.net.client import Session, invitation
from cardtable.net.client.news import News
from cardtable.net.protocol import organising as protocol
from cardtable.net.protocol.organising import Logged, Member, RatedResult, Report, Restricted, Restriction
from cardtable.net.text import MAX_CHAT_CHARS, MAX_NAME_CHARS
from cardtable.tui.sheets.sheet import Contents, Entry, Sheet, Shown
from cardtable.tui.words import _, listed, ngettext
from cardtable.tui.words import organising as words
from cardtable.tui.words.games import title_of
from cardtable.tui.words.lobby import time_in_words
from cardtable.tui.words.table import DAY, HOUR, MINUTE, ago

LENGTHS = (15 * MINUTE, 2 * HOUR, DAY, 7 * DAY, 30 * DAY)


def _ago(date: int) -> str:
    return ago(time.time() - date)


class _OrganiserSheet(Sheet):
    def hear(self, news: News) -> None:
        if isinstance(news, Logged):
            self.shower.tell(words.deed(news.entry))
            self.refresh()

    def restrictions(self, member: str, name: str) -> list[Entry]:
        def offer(how: Restriction, heading: str, text: str) -> None:
            lengths = {time_in_words(seconds): seconds for seconds in LENGTHS} | {
                _("Until it is lifted"): None
            }
            entries = [
                Entry(label, partial(self.send, protocol.Restrict(how, member, seconds)))
                for label, seconds in lengths.items()
            ]
            self.choose(heading, f"{text} {_('For how long?')}", [Entry(_("Back"), lambda: None), *entries])

        mute, ban = _("Mute {name}").format(name=name), _("Ban {name}").format(name=name)
        return [
            Entry(
                mute,
                partial(offer, "mute", mute, _("They can play, but not chat, invite or change their name.")),
            ),
            Entry(
                ban,
                partial(offer, "ban", ban, _("They are disconnected, and kept out on all their devices.")),
            ),
        ]


class OrganiserSheet(_OrganiserSheet):
    def contents(self) -> Contents:
        info, session = self.session.club.info, self.session
        if not info.organiser:
            return Contents(
                words.screen_name(),
                [_("You are no longer an organiser.")],
                [Entry(_("OK"), self.shower.close)],
            )
        notice = [
            Entry(
                _("Change the notice") if info.notice else _("Put up a notice"),
                self._ask_notice,
                "",
                info.notice,
                "notice",
            ),
            *[Entry(_("Take the notice down"), partial(self.send, protocol.SetNotice("")))]
            * bool(info.notice),
        ]
        return Contents(
            words.screen_name(),
            entries=[
                Entry(_("Members"), lambda: self.shower.open(MembersSheet(session))),
                Entry(_("Announce something"), self._ask_announcement),
                *notice,
                Entry(_("Reports"), lambda: self.shower.open(ReportsSheet(session)), str(info.reports or "")),
                Entry(_("Mutes and bans"), lambda: self.shower.open(RestrictionsSheet(session))),
                Entry(_("Strike a result"), lambda: self.shower.open(ResultsSheet(session))),
                Entry(_("What organisers have done"), partial(self.send, protocol.AskLog())),
            ],
        )

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, protocol.Log):
            lines = [f"{_ago(one.at)}, {words.signed_deed(one, words.doer(one))}" for one in news.entries]
            self.shower.read(_("What organisers have done"), lines or [_("Nothing yet.")])

    def _ask_announcement(self) -> None:
        text = _("Everyone who is here sees it at once, at tables too.")
        self.shower.ask(
            _("Announce something"), text, MAX_CHAT_CHARS, lambda said: self.send(protocol.Announce(said))
        )

    def _ask_notice(self) -> None:
        text = _("It stays in the lobby until you take it down.")
        self.shower.ask(
            _("Put up a notice"), text, MAX_CHAT_CHARS, lambda said: self.send(protocol.SetNotice(said))
        )


class MembersSheet(_OrganiserSheet):
    _sought = ""
    _found: protocol.Members | None = None

    def refresh(self) -> None:
        self.send(protocol.AskMembers(self._sought))

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, protocol.Members) and news.name == self._sought:
            self._found = news

    def contents(self) -> Contents:
        if not (found := self._found):
            return Contents(_("Members"))
        text = ngettext("{n} member.", "{n} members.", found.count).format(n=found.count)
        if found.name:
            text = _("With “{name}” in their name: {n}.").format(name=found.name, n=found.count)
        if found.count > len(found.members):
            text += " " + _("These came last.")
        search = partial(
            self.shower.ask,
            _("Find someone"),
            _("Type a name, or a part of one."),
            MAX_NAME_CHARS,
            self._seek,
        )
        entries = [
            Entry(_("Find someone"), search),
            *[Entry(_("Show everyone"), partial(self._seek, ""))] * bool(found.name),
        ]
        for one in found.members:
            show = partial(self.shower.open, MemberSheet(self.session, one))
            entries.append(Entry(one.name, show, _last_visit(one), _("organiser") * one.organiser, one.id))
        return Contents(_("Members"), [text], entries)

    def _seek(self, name: str) -> None:
        self._sought = name.strip()
        self.refresh()


def _last_visit(member: Member) -> str:
    return _("here now") if member.online else _ago(member.seen) if member.seen else ""


class MemberSheet(_OrganiserSheet):
    def __init__(self, session: Session, member: Member) -> None:
        super().__init__(session)
        self._member = member

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, Logged) and news.entry.deed in ("renamed", "freed_name"):
            self._member = replace(self._member, name=news.entry.detail)
        elif isinstance(news, protocol.RecoveryCode):
            link = invitation.link(self.session.welcome.web_url, news.code)
            text = [*words.recovery_advice(news, by_owner=False), *[link] * bool(link)]
            heading = _("A code for {name}").format(name=news.name)
            self.shower.open(Shown(self.session, Contents(heading, text, code=news.code)))

    def contents(self) -> Contents:
        member, send = self._member, self.send
        rename = partial(
            self.shower.ask,
            _("Rename {name}").format(name=member.name),
            _("Type the new name. They are told."),
            MAX_NAME_CHARS,
            lambda name: send(protocol.RenameMember(member.id, name)),
        )
        free = partial(
            self.confirm,
            _("Free the name"),
            _(
                "They keep their profile, with a number after the name. Someone else can then be {name}."
            ).format(name=member.name),
            _("Free it"),
            partial(send, protocol.FreeName(member.id)),
        )
        recover = partial(
            self.confirm,
            _("They have lost their device"),
            _("You get a code that lets one new device play as {name}. Their other devices are told.").format(
                name=member.name
            ),
            _("Give me the code"),
            partial(send, protocol.AskRecoveryCode(member.id)),
        )
        entries = [
            *[Entry(_("They have lost their device"), recover)] * (not member.organiser),
            Entry(_("Rename"), rename),
            Entry(_("Free the name"), free),
            *([] if member.organiser else self.restrictions(member.id, member.name)),
            Entry(_("Strike a result"), lambda: self.shower.open(ResultsSheet(self.session, member.id))),
        ]
        visit = _("Last visit: {when}.").format(when=_last_visit(member)) * bool(member.seen)
        role = _("An organiser: only the host's owner can mute them, ban them or give them a code.")
        return Contents(member.name, [*filter(None, (visit, role * member.organiser))], entries)


class ReportsSheet(_OrganiserSheet):
    _reports: Sequence[Report] | None = None

    def refresh(self) -> None:
        self.send(protocol.AskReports())

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, protocol.Reports):
            self._reports = [one for one in news.reports if one.line in range(len(one.lines))]

    def contents(self) -> Contents:
        entries = []
        for one in self._reports or ():
            line, show = one.lines[one.line], partial(self.shower.open, ReportSheet(self.session, one))
            entries.append(Entry(line.name, show, _ago(one.at), line.text, one.id))
        return Contents(_("Reports"), [_("No report is open.")] * (self._reports == []), entries)


class ReportSheet(_OrganiserSheet):
    def __init__(self, session: Session, report: Report) -> None:
        super().__init__(session)
        self._report = report

    def contents(self) -> Contents:
        report = self._report
        lines = [_("{name}: {text}").format(name=line.name, text=line.text) for line in report.lines]
        entries = [
            Entry(_("Close the report"), self._close),
            *self.restrictions(report.author, report.lines[report.line].name),
            Entry(
                _("Read the lines in full"), partial(self.shower.read, words.report_heading(report), lines)
            ),
        ]
        return Contents(words.report_heading(report), lines, entries, stress=report.line)

    def _close(self) -> None:
        self.send(protocol.CloseReport(self._report.id))
        self.shower.close()


class RestrictionsSheet(_OrganiserSheet):
    _listed: Sequence[Restricted] | None = None

    def refresh(self) -> None:
        self.send(protocol.AskRestrictions())

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, protocol.Restrictions):
            self._listed = news.restrictions

    def contents(self) -> Contents:
        text = _("Choose one to lift it.") if self._listed else _("Nobody is muted or banned.")
        entries = [*map(self._entry, self._listed or ())]
        return Contents(_("Mutes and bans"), [text] * (self._listed is not None), entries)

    def _entry(self, one: Restricted) -> Entry:
        how = _("muted") if one.how == "mute" else _("banned")
        left = one.until and _("{time} left").format(time=time_in_words(max(0, one.until - time.time())))
        lift = partial(self.send, protocol.LiftRestriction(one.id))
        return Entry(
            one.name, partial(self.confirm, one.name, "", _("Lift it"), lift), left or "", how, one.id
        )


class ResultsSheet(_OrganiserSheet):
    def __init__(self, session: Session, member: str = "") -> None:
        super().__init__(session)
        self._member = member
        self._results: Sequence[RatedResult] | None = None

    def refresh(self) -> None:
        self.send(protocol.AskResults(self._member))

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, protocol.Results) and news.member == self._member:
            self._results = news.results

    def contents(self) -> Contents:
        text = _("The latest rated games.") if self._results else _("No rated game yet.")
        entries = [*map(self._entry, self._results or ())]
        return Contents(_("Strike a result"), [text] * (self._results is not None), entries)

    def _entry(self, result: RatedResult) -> Entry:
        winners = listed([name for seat, name in enumerate(result.players) if seat in result.winners])
        who = listed(result.players)
        outcome = _("Won by {names}.").format(names=winners) if winners else _("Nobody wins") + "."
        cost = _("The game stays in the history. All ratings are worked out again without it, for good.")
        strike = partial(self.send, protocol.StrikeResult(result.game_id))
        ask = partial(self.confirm, title_of(result.game), f"{who}. {outcome} {cost}", _("Strike it"), strike)
        return Entry(title_of(result.game), ask, _ago(result.finished), who, result.game_id)
