"""The Gobb'It table."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace
from textual.containers import Center
from textual.driver import Driver
from textual.widget import Widget

from cardtable.net.protocol.intents import SetAutoFlip, SkipRound
from cardtable.rules.game import Outcome
from cardtable.rules.gobbit.cards import Animal, Back
from cardtable.rules.gobbit.events import Event, Flipped, RoundWon, Slapped
from cardtable.rules.gobbit.judge import Verdict, call_is_due, is_poltergeist
from cardtable.rules.gobbit.moves import CEMETERY, Hit
from cardtable.rules.gobbit.play import QUIET_LIMIT
from cardtable.rules.gobbit.view import View
from cardtable.tui.gobbit import tallies, words
from cardtable.tui.gobbit.hands import GESTURE_SECONDS, SHOWN_SECONDS, Hands
from cardtable.tui.gobbit.piles import CemeteryModel, PileModel
from cardtable.tui.gobbit.ring import Ring
from cardtable.tui.pages.page import CursorAnswered
from cardtable.tui.play.feed import Feed, Frame
from cardtable.tui.play.screen import GamePage
from cardtable.tui.play.seats import seat_note
from cardtable.tui.widgets.bars import Action, Caption
from cardtable.tui.widgets.spans import Line, Span, button
from cardtable.tui.words import _, level_name, notices, on_or_off

TALLIES_SECONDS = 6  # the host leaves a little longer before the next flip
FLIPS_BEFORE_TIMES_FADE = 3


@contextmanager
def _one_write(driver: Driver | None) -> Iterator[None]:
    assert driver
    pieces: list[str] = []
    vars(driver)["write"] = pieces.append
    try:
        yield
    finally:
        del vars(driver)["write"]
        driver.write("".join(pieces))
        driver.flush()


class GobbitPage(GamePage[View, Event]):
    shortest_log = 1
    coach_lines = 2

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        self._chain, self._tallies = Caption(), tallies.Tallies()
        self._ring = Ring(len(feed.seats), self._slap)
        self._hands = Hands()
        self._newest: int | None = None
        self._scramble: list[Slapped] = []
        self._flips_since_scramble = 0
        self._round_won: RoundWon | None = None
        self._tallies.display = False

    def body(self) -> Iterable[Widget]:
        return *super().body(), self._tallies

    def board(self) -> Iterable[Widget]:
        return self._chain, Center(self._ring)

    def fit_board(self, width: int, height: int) -> int:
        used = 1 + self._ring.fit(width, height - 1)
        lines = len(self.feed.seats) + 5
        self._tallies.styles.width, self._tallies.styles.height = tallies.WIDTH, lines
        self._tallies.styles.offset = ((width - tallies.WIDTH) // 2, (height - lines) // 2 + 1)
        return height - used

    def take(self, frame: Frame) -> None:
        if frame.recap:
            self._newest, self._scramble, self._round_won = None, [], None
            self._send_auto_flip()
        slaps = [event for event in frame.events if isinstance(event, Slapped)]
        if slaps and not frame.recap:
            self._take_scramble(slaps)
        for event in frame.events:
            if isinstance(event, Flipped):
                self._newest, self._round_won = event.seat, None
                self._flips_since_scramble += 1
            elif isinstance(event, RoundWon):
                self._newest, self._scramble, self._round_won = (
                    None,
                    self._scramble * bool(frame.outcome),
                    event,
                )
        show_tallies = bool(self._round_won and frame.race and frame.race.tallies and not frame.outcome)
        self._tallies.display = show_tallies
        if show_tallies:
            self.set_timer(TALLIES_SECONDS, partial(self._hide_tallies, frame))

    def present(self, frame: Frame) -> None:
        before = self.frame.race if self.frame else None
        super().present(frame)
        if frame.race and (frame.recap or before is None):
            self.call_after_refresh(self._reveal, frame.race.beat)
        elif frame.race and before and frame.race.beat != before.beat:
            self._reveal(frame.race.beat)

    def on_mount(self) -> None:
        # Any message to the page underneath makes Textual repaint the whole of this one.
        for page in self.cardtable.pages:
            if not isinstance(page, GobbitPage):
                page.disable_messages(CursorAnswered)

    def on_cursor_answered(self, message: CursorAnswered) -> None:
        self._hands.stopwatch.answered(message.time)

    def draw_board(self, view: View) -> None:
        self._chain.show(words.chain(view.rule))
        for place, pile in enumerate(self._ring.piles):
            pile.show(self._pile(view, place))
        key = self.key_cap("call") if self.feed.you is not None else ""
        due = call_is_due(view) and view.phase != "over"
        self._ring.cemetery.show(
            CemeteryModel(view.cemetery_size, view.rule, key, due, self._hands.is_on(CEMETERY))
        )
        if self._tallies.display and (won := self._round_won):
            self._tallies.show([self.narrate(won) or [], [], *self._tally_lines(view)])

    def status(self, view: View) -> Line:
        if view.rule:
            return [Span(_("Expert: {rule}").format(rule=words.rule_text(view.rule)), "accent", bold=True)]
        left = QUIET_LIMIT - view.quiet
        return [Span(_("quiet flips left: {n}").format(n=left), "bad")] if left <= 15 else []

    def prompts(self, view: View) -> Sequence[Line]:
        you, lags = self.feed.you, self.feed.lags
        flipper = Span(_("{name} flips.").format(name=self.name_of(view.turn, 14)) + " ")
        if you is None:
            return [[flipper, Span(_("You are watching."), "dim")]]
        if self._is_frozen(you):
            return [[flipper, Span(_("After an error, your hands are frozen through the next flip."), "bad")]]
        if call_is_due(view) and not is_poltergeist(view, you):
            return [
                [
                    Span(_("Gobb'it! Slap the cemetery:") + " ", "bad", bold=True),
                    *self._button("call", CEMETERY),
                ]
            ]
        if not view.has_cards(you):
            ghost = _("Poltergeist: when two cards are identical, slap one to kill it.")
            circle = _("No cards: be first at the next Gobb'it! to come back to life.")
            if not self._gestures(view):
                return [
                    [flipper, Span(circle if view.options.circle else ghost, "accent")],
                    [Span(circle if view.options.circle else ghost, "accent")],
                ]
        lead = [Span(_("Your flip!") + " ", "accent", bold=True)] if view.turn == you else [flipper]
        if gestures := self._gestures(view):
            return [[*lead, *gestures], gestures]
        if lags and (lags.round_trips_ms[you] or 0) > lags.refunded_ms:
            late = _("Your lag is past the {n} ms that the referee makes up for.").format(n=lags.refunded_ms)
            return [[*lead, Span(late, "bad")], [Span(late, "bad")]]
        if view.turn == you and not self.cardtable.settings.auto_flip:
            return [[*lead, *button(self.key_cap("flip"), _("flip"), self._flip)]]
        return [[*lead, Span(_("Slap your prey, or your own pile when you are hunted."), "dim")], lead]

    def play_actions(self, view: View) -> list[Action]:
        places = range(1, len(view.faces))
        keys = "".join(self.key_cap(f"slap_{place}") for place in places)
        return [
            Action(
                (),
                self._flip,
                _("slap"),
                f"1-{len(places)}" if keys == "1234567"[: len(places)] and len(places) > 1 else keys,
            ),
            *(self.bound(f"slap_{place}", partial(self._slap, place)) for place in places),
            self.bound("defend", partial(self._slap, 0), _("defend")),
            self.bound("call", partial(self._slap, CEMETERY), _("Gobb'it!")),
            self.bound("flip", self._flip, _("flip"), "enter"),
            self.bound("clap", partial(self._gesture, None)),
            *(self.bound(f"say_{animal}", partial(self._gesture, animal)) for animal in Animal),
        ]

    def other_actions(self, view: View) -> list[Action]:
        if self.feed.you is None or self.feed.has_coach:
            return []
        auto = _("auto-flip {state}").format(state=on_or_off(self.cardtable.settings.auto_flip))
        skip = [self.bound("skip", partial(self.feed.send, SkipRound()), _("skip the round"))]
        can_skip = self.feed.solo and not view.has_cards(self.feed.you)
        return [*skip * can_skip, self.bound("auto_flip", self._toggle_auto_flip, auto)]

    def crib(self) -> Sequence[Line]:
        return [
            [Span(_("Be the last player with cards."))],
            [Span(_("Slap your prey, or your own pile when you are hunted."), "dim")],
            [Span(_("Mouchtiks in all three colours: slap the cemetery."), "dim")],
        ]

    def narrate(self, event: Event) -> Line | None:
        return words.narrate(event, partial(self.name_of, width=12))

    def explain(self, view: View, outcome: Outcome) -> Sequence[Line]:
        why = (
            _("Winner of the round.")
            if view.options.target == 1
            else _("First to {n} points. The last round:")
        )
        return [[Span(why.format(n=view.options.target))], *self._tally_lines(view)]

    def _seat_at(self, place: int) -> int:
        return ((self.feed.you or 0) + place) % len(self.feed.seats)

    def _is_frozen(self, seat: int) -> bool:
        return bool(self.frame and self.frame.race and seat in self.frame.race.frozen)

    def _pile(self, view: View, place: int) -> PileModel:
        seat, lags = self._seat_at(place), self.feed.lags
        sitter, lag = self.feed.seats[seat], lags.round_trips_ms[seat] if lags else None
        link = (
            level_name(sitter.bot)
            if sitter.bot
            else seat_note(sitter) or ("" if lag is None else f"⇄ {words.milliseconds(lag)}")
        )
        recent = self._flips_since_scramble < FLIPS_BEFORE_TIMES_FADE
        return PileModel(
            name=sitter.name,
            yours=seat == self.feed.you,
            key="" if self.feed.you is None else self.key_cap(f"slap_{place}" if place else "defend"),
            face=view.faces[seat],
            new=seat == self._newest and view.faces[seat] is not None,
            draw_size=view.draw_sizes[seat],
            discard_size=view.discard_sizes[seat],
            haunting=is_poltergeist(view, seat),
            to_flip=seat == view.turn and view.phase != "over",
            score=view.scores[seat],
            link=link,
            link_is_bad=sitter.away or bool(lags and lag and lag > lags.refunded_ms),
            frozen=self._is_frozen(seat),
            slaps=tuple(slap for slap in self._scramble if slap.seat == seat and recent),
            went_to=self._went_to(seat) if recent else "",
            under_your_hand=self._hands.is_on(seat),
        )

    def _went_to(self, seat: int) -> str:
        for slap in self._scramble:
            if slap.cards and seat == (slap.seat if slap.verdict.error else slap.hit):
                kept = slap.verdict in (Verdict.EAT, Verdict.DEFEND)
                return self.name_of(slap.seat) if kept else _("Cemetery")
        return ""

    def _tally_lines(self, view: View) -> list[Line]:
        race = self.frame.race if self.frame else None
        return tallies.tally_lines(view.scores, race.tallies, self.name_of) if race and race.tallies else []

    def _button(self, action: str, hit: Hit) -> Line:
        return [
            Span(f" {self.key_cap(action)} ", surface="select", bold=True, press=partial(self._slap, hit))
        ]

    def _gestures(self, view: View) -> list[Span]:
        """The buttons that the Expert rule calls for, lit while they count."""
        choices: list[tuple[str, str, Animal | None, bool]] = []
        if view.rule is Back.CLAP:
            choices = [("clap", _("clap, then slap"), None, self._hands.clapped)]
        elif view.rule is Back.NAME:
            choices = [(f"say_{a}", words.animal_name(a), a, self._hands.said is a) for a in Animal]
        spans = []
        for action, label, animal, lit in choices:
            cap, text = button(
                self.key_cap(action), label + ("✓" if lit else " "), partial(self._gesture, animal)
            )
            spans += [cap, text._replace(surface="lit" if lit else None)]
        return spans

    def _take_scramble(self, slaps: list[Slapped]) -> None:
        self._scramble, self._flips_since_scramble = slaps, 0
        self._hands.lift()
        for slap in slaps:
            if (
                slap.verdict in (Verdict.EAT, Verdict.KILL)
                and slap.cards
                and slap.target
                and slap.hit != CEMETERY
            ):
                self._ring.piles[(slap.hit - self._seat_at(0)) % len(self.feed.seats)].show_gobble(
                    slap.target
                )
            elif slap.verdict.error and slap.seat == self.feed.you:
                self.tell(_("Error: {why}").format(why=words.fault(slap.verdict, slap.own, slap.target)))

    def _reveal(self, beat: int) -> None:
        """Sends the cards now, with the cursor query in the same write: any gap would be timing error."""
        with _one_write(self.app._driver):
            self._compositor.update_widgets({self._chain, *self._ring.piles, self._ring.cemetery})
            self._compositor_refresh()
            self.cardtable.ask_cursor()
            self._hands.stopwatch.painted(beat, time.monotonic())

    def _hide_tallies(self, shown_for: Frame) -> None:
        if self.frame and self.frame.race == shown_for.race:
            self._tallies.display = False

    def _slap(self, place: Hit) -> None:
        you = self.feed.you
        if you is None or self._is_frozen(you):
            self.tell(notices.refusal("not_seated" if you is None else "frozen"))
            return
        hit = place if place == CEMETERY else self._seat_at(place)
        if slap := self._hands.slap(you, hit, self.pressed_at, self.feed.terminal_round_trip_ms):
            self.feed.send(replace(slap, span_ms=self._hands.stopwatch.span(slap.beat, self.pressed_at)))
            self.set_timer(SHOWN_SECONDS, self.redraw)

    def _flip(self) -> None:
        if flip := self._hands.flip(self.pressed_at, self.feed.terminal_round_trip_ms):
            self.feed.send(flip)

    def _gesture(self, animal: Animal | None) -> None:
        if animal:
            self._hands.say(animal)
        else:
            self._hands.clap()
        self.set_timer(GESTURE_SECONDS, self.redraw)

    def _toggle_auto_flip(self) -> None:
        self.cardtable.change_settings(auto_flip=not self.cardtable.settings.auto_flip)
        self._send_auto_flip()

    def _send_auto_flip(self) -> None:
        if self.feed.you is not None:
            self.feed.send(SetAutoFlip(self.cardtable.settings.auto_flip))
