"""The plain client: which screen the player is in, what a typed line means, and whose turn it is to speak."""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from cardtable.net.client import Session
from cardtable.net.client.news import News
from cardtable.net.club.codes import is_written_as_a_code
from cardtable.net.link import Door, Link
from cardtable.net.protocol.club_messages import Invitation
from cardtable.net.protocol.intents import Setup
from cardtable.net.protocol.messages import Goodbye, TableView
from cardtable.tui import actions
from cardtable.tui.lenient_toml.document import Mistake
from cardtable.tui.plain.keyboard import MAX_LINE_CHARS, Keyboard
from cardtable.tui.plain.questions import Asked, Questions, WatchedLink
from cardtable.tui.plain.screen import Keys, Listener, PlainScreen
from cardtable.tui.plain.screens.anywhere import ClubCommands, PeopleCommands, PersonalCommands
from cardtable.tui.plain.screens.clocks import Clocks
from cardtable.tui.plain.screens.daily import PlainDaily, PlainHostedDaily
from cardtable.tui.plain.screens.lobby import PlainLobby
from cardtable.tui.plain.screens.nights import NightCommands
from cardtable.tui.plain.screens.profile import DeviceCommands
from cardtable.tui.plain.screens.sheets import MembershipCommands
from cardtable.tui.plain.screens.table import PlainTable
from cardtable.tui.plain.screens.table_words import parting
from cardtable.tui.plain.vocabulary import Commands, exactly, meanings, nearest, number_in, vocabulary, word
from cardtable.tui.plain.voice import Choice, Question, Voice, spoken
from cardtable.tui.prefs.profile import Profile
from cardtable.tui.prefs.settings import Settings
from cardtable.tui.terminal import now
from cardtable.tui.words import _, either, listed, lobby, notices, pgettext, set_language
from cardtable.tui.words.spans import shortened

MOST_WAITING = 1000  # lines typed ahead
_SYNONYMS = {
    "help": ("?",),
    "quit": ("exit",),
    "scores": ("score",),
    "say": ("chat",),
    "away": ("alerts",),
    "organise": ("organize",),
}


class _Heard(NamedTuple):
    """What was waiting for the player's answer when they began a line."""

    asked: Asked
    invitation: Invitation | None


class _Typed(NamedTuple):
    text: str | None
    when: float
    ahead: bool  # of the answer to an earlier line
    heard: _Heard


class PlainClient(Listener):
    def __init__(
        self,
        link: Link,
        door: Door,
        profile: Callable[[Session], Profile],
        write: Callable[[str], None],
        *,
        echo: bool,
        language: str = "en",
    ) -> None:
        """`language` holds unless the player's settings name one."""
        self._link = WatchedLink(link, self.reconsider)
        self.session = Session(self._link, door)
        self.voice = Voice(write)
        super().__init__(self)
        self._keyboard = Keyboard(self, write if echo else None)
        self._usual_language = language
        self._profile = profile(self.session)
        self._always: list[PlainScreen] = [
            PeopleCommands(self),
            ClubCommands(self),
            DeviceCommands(self),
            MembershipCommands(self),
            NightCommands(self),
            Clocks(self),
            PersonalCommands(self, lambda: self._questions.ask_again()),
        ]
        self._screens: list[PlainScreen] = []
        self._questions = Questions(self.say, self._question_here)
        self._heard_when_typing_began: _Heard | None = None
        self._lines: deque[_Typed] = deque()
        self._stirred = asyncio.Event()
        self._input_ended = self._stopping = False
        self._fault: Exception | None = None

    @property
    def settings(self) -> Settings:
        return self._profile.settings

    @property
    def language(self) -> str:
        return self._usual_language if self.settings.language == "auto" else self.settings.language

    @property
    def is_quiet(self) -> bool:
        """Whether every typed line has been taken and answered."""
        return bool(self._screens) and self._link.quiet and not (self._lines or self._screens[-1].busy)

    @property
    def lines_waiting(self) -> int:
        return len(self._lines)

    async def run(
        self,
        presets: Mapping[str, Setup] | None = None,
        game: str | None = None,
        daily: PlainDaily | None = None,
    ) -> str | None:
        """A `game` starts at once, from its preset. Returns the host's parting words, if it hung up."""
        self._apply_language()
        self._report(self._profile.mistakes)
        deal = daily if self.session.solo else PlainHostedDaily(self)
        self._always += [deal] if deal else []
        self.open(PlainLobby(self, presets or {}, game, deal))
        self.session.subscribe(partial(self._guarded, self._hear))
        self.session.start()
        try:
            while not self._stopping:
                await self._next_step()
        finally:
            for screen in (*self._always, *self._screens):
                screen.left()
            await self._link.close()
        if self._fault:
            raise self._fault
        self.voice.hold(False)
        if goodbye := self.session.goodbye:
            return spoken(notices.farewell(goodbye.reason, goodbye.detail))
        self.say(parting(self.session))
        return None

    def feed(self, data: bytes, when: float) -> None:
        """What the player has typed, and the `now()` at which it arrived."""
        self._guarded(self._keyboard.feed, data, when)
        self.reconsider()

    def end_input(self, when: float) -> None:
        self._guarded(self._keyboard.close, when)

    # For the screens

    def change_settings(self, **values: object) -> None:
        known = {mistake[:2] for mistake in self._profile.mistakes}
        self._profile.mistakes = self._profile.change(**values)
        self._report([mistake for mistake in self._profile.mistakes if mistake[:2] not in known])
        self._apply_language()

    def menu(self, text: str, choices: Sequence[Choice], back: Callable[[], object] | None = None) -> None:
        self.ask(Question(text, choices, back=back))

    def ask(self, question: Question) -> None:
        self._questions.menu = question
        self._questions.ask_again()

    def suggest(self, line: str, run: Callable[[], object] | None = None) -> str:
        self._questions.suggested = run or partial(self._interpret, line)
        return _("Did you mean {line}?").format(line=line)

    def open(self, screen: PlainScreen) -> None:
        self._screens.append(screen)
        self._questions.menu = None
        screen.enter()

    def close(self, screen: PlainScreen) -> None:
        """Closes that screen, and any that are in front of it."""
        while screen in self._screens:
            self._screens.pop().left()
        self._questions.menu = None
        self._screens[-1].enter()

    def reconsider(self) -> None:
        if self._screens and self._heard_when_typing_began:
            self._guarded(self._screens[-1].typing_began)
        self._guarded(self._put_question)
        self._stirred.set()

    def commands(self) -> Commands:
        return {
            "repeat": lambda _rest: self.voice.repeat(),
            "back": lambda _rest: self._questions.go_back(self._screens[-1].back),
            "help": lambda _rest: self.say(*help_lines(self._listeners, self.settings.brief)),
            "quit": lambda _rest: self._quit(),
        }

    def advice(self) -> str:
        return _("Answer a question with a number. An empty line asks it again. The commands here are:")

    def keys(self, when: float) -> Keys:
        game = self._screens[-1].game if self._screens else None
        return game.keys(when) if game and not (self._lines or self._questions.menu) else {}

    # For the keyboard

    def key(self, character: str, when: float) -> bool:
        if run := self.keys(when).get(character.lower()):
            run()
        return run is not None

    def typing(self, under_way: bool) -> None:
        self._heard_when_typing_began = (self._heard_when_typing_began or self._heard) if under_way else None
        self.voice.hold(under_way)

    def line(self, text: str | None, when: float) -> None:
        ahead = bool(self._lines) or not (self._screens and self._link.quiet)
        if len(self._lines) < MOST_WAITING:
            self._lines.append(_Typed(text, when, ahead, self._heard_when_typing_began or self._heard))
        self._stirred.set()

    def end_of_input(self) -> None:
        self._input_ended = True
        self._stirred.set()

    def interrupt(self) -> None:
        self._stopping = True
        self._stirred.set()

    # Inside

    @property
    def _listeners(self) -> list[Listener]:
        return [
            *(each for screen in self._screens[-1:] for each in (screen.game, screen) if each),
            *self._always,
            self,
        ]

    @property
    def _heard(self) -> _Heard:
        return _Heard(self._questions.asked, lobby.open_invitation(self.session))

    def _quit(self) -> None:
        if self.session.table and self.session.table.rated:
            self.before_leaving(self.interrupt)
        else:
            self.interrupt()

    async def _next_step(self) -> None:
        waits = (
            self._lines
            and self._lines[0].ahead
            and (self._screens[-1].busy or self._screens[-1].bots_are_moving)
        )
        if self._link.quiet and self._lines and not waits:
            self._take(self._lines.popleft())
            self.reconsider()
            await asyncio.sleep(0)
        elif self._input_ended and self.is_quiet:
            self._stopping = True
        else:
            self._stirred.clear()
            await self._stirred.wait()

    def _take(self, typed: _Typed) -> None:
        self.voice.answered()
        questions, text, when = self._questions, typed.text, now() if typed.ahead else typed.when
        suggested, questions.suggested = questions.suggested, None
        if text is None:
            self.say(_("That line is over {n} characters, and was ignored.").format(n=MAX_LINE_CHARS))
            return
        number, yes = number_in(text), yes_or_no(text)
        if self._was_meant_for_another(typed, text, is_answer=number is not None or yes is not None):
            self.say(_(actions.QUESTION_CHANGED))
        elif suggested and yes is not None:
            questions.ask_again()
            if yes:
                suggested()
        elif not questions.menu and any(each.answer(text, when) for each in self._listeners):
            return
        elif not text.strip():
            questions.ask_again()
        elif number is not None:
            questions.choose(number)
        elif yes is None or not questions.say_yes_or_no(yes):
            self._interpret(text)

    def _was_meant_for_another(self, typed: _Typed, text: str, is_answer: bool) -> bool:
        """Whether a line answers a question or an invitation that the player had not heard."""
        if exactly(text, {"accept": ("accept", word("accept"))}):
            return self._heard.invitation not in (None, typed.heard.invitation)
        return is_answer and self._questions.has_changed(typed.heard.asked, typed.when, typed.ahead)

    def _interpret(self, line: str) -> None:
        self.say(interpret(line, self._listeners, self.suggest, self._as_an_answer(line.strip())))

    def _as_an_answer(self, line: str) -> str:
        """The command that a bare code, or a newcomer's bare name, stands for."""
        if self.session.solo:
            return ""
        if is_written_as_a_code(line):
            return f"{word('link')} {line}"
        return f"{word('name')} {line}" if line.istitle() and not self.session.has_chosen_name else ""

    def _question_here(self) -> Question | None:
        screen = self._screens[-1]
        return screen.question() or (screen.game.question() if screen.game else None)

    def _put_question(self) -> None:
        if self._screens and self._link.quiet and not self._stopping:
            self._questions.put()

    def _hear(self, news: News) -> None:
        if (profile := self._profile.after(news, self.session)) is not self._profile:
            self._profile = profile
            self._apply_language()
        if isinstance(news, Goodbye):
            self.interrupt()
        shown = next((screen for screen in self._screens if isinstance(screen, PlainTable)), None)
        table = self.session.table
        if shown and (table is None or table.code != shown.code):
            shown.hear(news)
            self.close(shown)
            shown = None
        if isinstance(news, TableView) and not shown:
            for screen in self._screens[:0:-1]:
                self.close(screen)
            self.open(PlainTable(self, news))
        for screen in [*self._always, *self._screens]:
            screen.hear(news)

    def _guarded(self, work: Callable[..., object], *arguments: object) -> None:
        """Runs a callback so that a fault in it ends the run. The loop would only print it."""
        try:
            work(*arguments)
        except Exception as error:
            self._fault = error
            self.interrupt()

    def _apply_language(self) -> None:
        set_language(self.language)

    def _report(self, mistakes: Sequence[Mistake]) -> None:
        self.say(*(spoken(notices.mistake(self._profile.storage.label, *mistake)) for mistake in mistakes))


def commands_of(listeners: Sequence[Listener]) -> Commands:
    """All the listeners' commands. Of two with one name, the earlier listener's wins."""
    commands: dict[str, Callable[[str], object]] = {}
    for listener in listeners:
        commands |= {name: run for name, run in listener.commands().items() if name not in commands}
    return commands


def interpret(line: str, listeners: Sequence[Listener], suggest: Callable[[str], str], otherwise: str) -> str:
    """Runs the command in a line. Returns what is wrong with the line, if anything.

    `otherwise` is the likeliest meaning of the line, if it is no command.
    """
    typed, _space, rest = line.strip().removeprefix("/").partition(" ")
    commands, words = commands_of(listeners), vocabulary()
    every = {name: (name, entry.name, *_SYNONYMS.get(name, ())) for name, entry in words.items()}
    here = {name: every[name] for name in commands}
    if found := exactly(typed, here):
        commands[found[0]](rest.strip())
        return ""
    if found := exactly(typed, every):
        useless = _("{word} does nothing here. Type {help} for what does.")
        reasons = (listener.why_not(found[0]) for listener in listeners)
        return next(filter(None, reasons), useless.format(word=typed, help=word("help")))
    if any(listener.guess(line) for listener in listeners):
        return ""
    if yes_or_no(line) is not None:
        return _("Nothing is waiting for a yes or a no. Answer with a number.")
    found = meanings(typed, here)
    if len(found) == 1 and words[found[0]].harmless:
        commands[found[0]](rest.strip())
        return ""
    if len(found) > 1:
        return _("That could be {words}.").format(words=either([words[name].name for name in found]))
    if otherwise and not found:
        return suggest(otherwise)
    unknown = _("{word} is not a command.").format(word=shortened(typed, 20).rstrip("…"))
    if meant := found[0] if found else nearest(typed, here):
        return f"{unknown} {suggest(f'{words[meant].name} {rest}'.strip())}"
    return f"{unknown} {_('Type {help} for the list.').format(help=word('help'))}"


def help_lines(listeners: Sequence[Listener], brief: bool) -> list[str]:
    commands = commands_of(listeners)
    listed_here = commands.keys() - {name for listener in listeners for name in listener.UNLISTED}
    entries = [entry for name, entry in vocabulary().items() if name in listed_here]
    if brief:
        return [listed([entry.name for entry in entries]) + "."]
    return [
        *(listener.advice() for listener in listeners),
        *(_("{word}: {purpose}.").format(word=entry.name, purpose=entry.purpose) for entry in entries),
    ]


def yes_or_no(line: str) -> bool | None:
    """What a line says, if it is one of those words, the start of one, or one with a word after it."""
    answers = {True: ("yes", pgettext("command", "yes")), False: ("no", pgettext("command", "no"))}
    first, *rest = line.split() or [""]
    return next(iter((meanings if len(rest) < 2 else exactly)(first, answers)), None)
