"""The commands that work wherever the player is: about themselves, other people and the club."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from cardtable.net.client.chat import ANNOUNCER
from cardtable.net.client.news import News, Unplayable
from cardtable.net.protocol import club_messages as messages
from cardtable.net.protocol.club_intents import Season
from cardtable.net.protocol.intents import Pace
from cardtable.net.protocol.messages import (
    Mutes,
    Named,
    Reconnecting,
    Refused,
    Said,
    SlowGames,
    Welcome,
)
from cardtable.net.text import MAX_CHAT_CHARS, MAX_NAME_CHARS, fits
from cardtable.tui import actions
from cardtable.tui.plain.games.game import rulebook
from cardtable.tui.plain.screen import Client, PlainScreen
from cardtable.tui.plain.screens.menus import MOST_OFFERED, with_game, with_person
from cardtable.tui.plain.screens.profile import is_that_you
from cardtable.tui.plain.vocabulary import Commands, Spellings, exactly, word
from cardtable.tui.plain.voice import Choice, sentence, spoken
from cardtable.tui.words import (
    LANGUAGES,
    _,
    club,
    lobby,
    ngettext,
    nights,
    notices,
    on_or_off,
    organising,
    pgettext,
)
from cardtable.tui.words.games import title_of
from cardtable.tui.words.table import trouble

LINES_TOLD = 10  # of the chat
LADDER_TOLD = 10
RIVALS_TOLD = 3


def _as_said(said: Said) -> str:
    if said.speaker == ANNOUNCER:
        return organising.announced(said.name, said.text)
    return _("{name} says: {text}").format(name=said.name, text=said.text)


class PersonalCommands(PlainScreen):
    def __init__(self, client: Client, ask_again: Callable[[], None]) -> None:
        super().__init__(client)
        self._ask_again = ask_again
        self._cut_off = False

    def hear(self, news: News) -> None:
        position = self.session.position
        match news:
            case Refused("stale" | "not_now") if self.session.solo and position and position.race:
                pass  # this client pauses a race by itself, and that can cross the game's end
            case Refused("name_taken", name):
                self.say(*is_that_you(name))
            case Refused(reason, detail):
                self.say(sentence(notices.refusal(reason, detail)))
            case Unplayable(game):
                self.say(sentence(notices.refusal("unknown_game", game)))
            case Named(name):
                self.client.change_settings(name=name)
                self.say(_("You are now {name}.").format(name=name))
            case Reconnecting():
                self._cut_off = True
                self.say(sentence(trouble(self.session) or ""))
            case Welcome() if self._cut_off:
                self._cut_off = False
                self.say(_("The link is back."))
                self._ask_again()

    def commands(self) -> Commands:
        return {
            "rules": self._rules,
            "name": self._rename,
            "brief": lambda _rest: self._switch_brief(),
            "settings": lambda _rest: self._settings(),
        }

    def _rules(self, typed: str) -> None:
        def offer(game: str) -> None:
            parts = rulebook(game)
            whole = Choice(_("all of it"), partial(self.say, *(line for part in parts for line in part)))
            headed = (part for part in parts if len(part) > 1)
            self.client.menu(
                _("Which part?"),
                [whole, *(Choice(part[0].rstrip("."), partial(self.say, *part[1:])) for part in headed)],
            )

        table = self.session.table
        with_game(self.client, typed or (table.setup.game if table else ""), offer)

    def _rename(self, name: str) -> None:
        if not name:
            self.say(_("To change your name, type {name} and the new one.").format(name=word("name")))
        elif len(name) > 4 * MAX_NAME_CHARS:  # accents and joiners take no room
            self.say(sentence(notices.refusal("name_too_long", str(MAX_NAME_CHARS))))
        else:
            self.session.rename(name)

    def _switch_brief(self) -> None:
        self.client.change_settings(brief=not self.client.settings.brief)
        self.say(_("Fewer words.") if self.client.settings.brief else _("All the words again."))

    def _settings(self) -> None:
        client, paces = self.client, {"slow": _("slow"), "normal": _("normal"), "fast": _("fast")}
        languages = [
            Choice(name, partial(client.change_settings, language=code)) for code, name in LANGUAGES.items()
        ]
        pace_choices = [Choice(paces[pace], partial(self._set_pace, pace)) for pace in get_args(Pace)]
        choices = [
            Choice(f"{_('fewer words')}, {on_or_off(client.settings.brief)}", self._switch_brief),
            Choice(_("Language"), partial(client.menu, sentence(_("Language")), languages)),
            Choice(
                f"{_('Pace')}, {paces[client.settings.pace]}",
                partial(client.menu, sentence(_("Pace")), pace_choices),
            ),
        ]
        client.menu(sentence(_("Settings")), choices)

    def _set_pace(self, pace: Pace) -> None:
        self.client.change_settings(pace=pace)
        actions.set_pace(self.session, pace)


class PeopleCommands(PlainScreen):
    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._sought: tuple[str, Callable[[str], object]] | None = None  # a name, and what is wanted with it
        self._moves_due = 0
        self._silenced: set[str] = set()  # those that the player has been told of

    def hear(self, news: News) -> None:
        session = self.session
        match news:
            case Said():
                self._chat(news)
            case messages.LobbySaid(lines, recap) if not (recap or session.table):
                for said in list(session.club.chat.lines)[len(session.club.chat.lines) - len(lines) :]:
                    self._chat(said)
            case messages.Invitation():
                how = _("Type {accept} to go.").format(accept=word("accept"))
                self.say(f"{sentence(lobby.invitation(news))} {how}")
            case messages.InvitationWithdrawn():
                self.say(_("That invitation has been withdrawn."))
            case messages.Invited(name):
                self.say(_("{name} is invited.").format(name=name))
            case messages.PeopleFound(_name, here, absent) if self._sought:
                (typed, run), self._sought = self._sought, None
                with_person(self.client, typed, {one.speaker: one.name for one in (*here, *absent)}, run)
            case Mutes():
                how = _("To hear them, type {mute} and their name.").format(mute=word("mute"))
                for speaker in session.chat.silenced.keys() - self._silenced:
                    self.say(f"{lobby.silenced(session.chat.silenced[speaker])} {how}")
                self._silenced = set(session.chat.silenced)
            case SlowGames():
                self._note_moves_due()

    def commands(self) -> Commands:
        session = self.session
        if session.solo:
            return {}
        name, then = ("invite", session.club.invite) if session.table else ("follow", session.club.follow)
        commands: dict[str, Callable[[str], object]] = {
            "who": self._who,
            "mute": self._mute,
            "say": self._say,
            "accept": self._accept,
            name: lambda typed: self.seek(typed, then),
        }
        if session.welcome.recognised:
            commands["next"] = self._next
        return commands

    def seek(self, typed: str, run: Callable[[str], object]) -> None:
        self._sought = typed, run
        self.session.club.ask_people(typed)

    def _chat(self, said: Said) -> None:
        if said.speaker == self.session.welcome.speaker:
            self.say(_("Sent."))
        elif self.session.chat.hears(said):
            self.say(_as_said(said))

    def _say(self, text: str) -> None:
        if not text:
            heard = (self.session.chat if self.session.table else self.session.club.chat).heard[-LINES_TOLD:]
            self.say(*map(_as_said, heard))
            self.say(_("Type {say} and then your words.").format(say=word("say")))
        elif not fits(text, MAX_CHAT_CHARS):
            self.say(sentence(notices.refusal("chat_too_long", str(MAX_CHAT_CHARS))))
        elif self.session.outage:  # the words would be lost in silence
            self.say(sentence(trouble(self.session) or ""))
        else:
            (self.session.say if self.session.table else self.session.club.say)(text)

    def _who(self, _rest: str) -> None:
        view, me = self.session.lobby, self.session.name
        others = [person for person in view.here if person.name != me]
        if lines := [lobby.whereabouts(person).sentence for person in others[:MOST_OFFERED]]:
            more = view.people_count - 1 - len(lines)
            self.say(*lines, ngettext("And {n} more.", "And {n} more.", more).format(n=more) * (more > 0))
        else:
            self.say(_("Nobody else is here."))

    def _mute(self, typed: str) -> None:
        session = self.session
        people = {person.speaker: person.name for person in session.lobby.here}
        if table := session.table:
            people = {seat.speaker: seat.name for seat in table.seats if seat and not seat.bot}
            people |= dict(zip(table.watcher_speakers, table.watchers, strict=False))
        unheard = session.chat.muted | session.chat.silenced
        people |= {each.speaker: each.name for each in session.club.invitations} | unheard
        people.pop(session.welcome.speaker, None)

        def toggle(speaker: str) -> None:
            session.mute(speaker, people[speaker], on := speaker not in unheard)
            self.say(
                (_("{name} is muted.") if on else _("You hear {name} again.")).format(name=people[speaker])
            )

        with_person(self.client, typed, people, toggle)

    def _accept(self, _rest: str) -> None:
        if invitation := lobby.open_invitation(self.session):
            self.before_leaving(lambda: self.session.club.accept(invitation))
        else:
            self.say(_("You have no invitation."))

    def _next(self, _rest: str) -> None:
        if game := self.session.next_slow_game:
            self.before_leaving(lambda: self.session.go_to_slow_game(game))
        else:
            self.say(_("No other slow game is waiting for your move."))

    def _note_moves_due(self) -> None:
        here = self.session.table.game_id if self.session.table else None
        before, self._moves_due = (
            self._moves_due,
            sum(game.waits_for_you and game.id != here for game in self.session.slow_games),
        )
        if (due := self._moves_due) > before:
            text = ngettext(
                "It is your move in {n} slow game. Type {next}.",
                "It is your move in {n} slow games. Type {next}.",
                due,
            )
            if lobby.has_questions(self.session):
                text = ngettext(
                    "{n} slow game waits for you. Type {next}.",
                    "{n} slow games wait for you. Type {next}.",
                    due,
                )
            self.say(text.format(n=due, next=word("next")))


class ClubCommands(PlainScreen):
    def commands(self) -> Commands:
        commands: dict[str, Callable[[str], object]] = {"profile": self._ask_profile}
        if not self.session.solo:
            commands["ladder"] = self._ask_ladder
        return commands

    def hear(self, news: News) -> None:
        match news:
            case messages.Ladder():
                self._read_ladder(news)
            case messages.Profile():
                self._read_profile(news)

    def _ask_ladder(self, typed: str) -> None:
        known: Spellings[Season] = {
            "month": ("month", pgettext("command", "month")),
            "year": ("year", pgettext("command", "year")),
        }
        seasons = [season for part in typed.split() for season in exactly(part, known)]
        game = " ".join(part for part in typed.split() if not exactly(part, known))
        with_game(self.client, game, partial(self.session.club.ask_ladder, season=next(iter(seasons), None)))

    def _ask_profile(self, typed: str) -> None:
        pages = self.session.club
        if not typed:
            pages.ask_profile()
            return
        people = {each.handle: each.name for ladder in pages.ladders.values() for each in ladder.standings}
        people |= {
            each.speaker: each.name for each in self.session.lobby.here if each.name not in people.values()
        }
        with_person(self.client, typed, people, pages.ask_profile)

    def _read_ladder(self, ladder: messages.Ladder) -> None:
        top = ladder.standings[:LADDER_TOLD]
        standings = [*top, ladder.you] if ladder.you and ladder.you not in top else top
        if ladder.season:
            heading = sentence(f"{title_of(ladder.game)}, {club.season_name(ladder.season)}")
            self.say(heading, *map(club.season_sentence, standings), club.empty_season() * (not top))
            return
        if not top:
            self.say(_("Nobody has a rating in {game} yet.").format(game=title_of(ladder.game)))
        self.say(*map(club.standing_sentence, standings))
        if bots := ladder.visiting_bots[:RIVALS_TOLD]:
            self.say(sentence(club.visiting_bots()), *map(club.standing_sentence, bots))

    def _read_profile(self, profile: messages.Profile) -> None:
        if not profile.games:
            self.say(_("{name} has finished no game yet.").format(name=profile.name))
        self.say(nights.podiums(profile.podiums), club.days_off_taken(profile))
        for stats in profile.games:
            figures = "; ".join(f"{name}, {value}" for name, value in club.figures(stats))
            self.say(sentence(f"{title_of(stats.game)}. {spoken(figures)}"))
            if stats.standing:
                self.say(club.standing_sentence(stats.standing))
            self.say(*(club.rival_sentence(profile.name, rival) for rival in stats.rivals[:RIVALS_TOLD]))
