"""The menus that commands open: to choose a game, a person, a table's setup, or what to do with a seat."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from cardtable.bots.kinds import LEVELS
from cardtable.net.protocol import intents
from cardtable.net.protocol.intents import Setup
from cardtable.net.protocol.messages import TableView
from cardtable.tui import actions
from cardtable.tui.plain.screen import Client, Listener
from cardtable.tui.plain.screens.table_words import seat_label
from cardtable.tui.plain.vocabulary import meanings, nearest
from cardtable.tui.plain.voice import Choice, sentence, spoken
from cardtable.tui.prefs import fields
from cardtable.tui.prefs.setup_form import SetupForm
from cardtable.tui.words import _, evening, level_name, on_or_off
from cardtable.tui.words.games import title_of

MOST_OFFERED = 12
HEAD_START_STEP_MS = 200


def with_game(client: Client, typed: str, run: Callable[[str], object], among: Sequence[str] = ()) -> None:
    games = among or client.session.games
    found = meanings(typed, {game: (game, title_of(game)) for game in games}) or games
    if len(found) == 1:
        run(found[0])
    else:
        client.menu(_("Which game?"), [Choice(title_of(game), partial(run, game)) for game in found])


def with_person(client: Client, typed: str, people: Mapping[str, str], run: Callable[[str], object]) -> None:
    """`people` are names by speaker, and `run` is given the speaker."""
    spellings = {speaker: (name,) for speaker, name in people.items()}
    found = meanings(typed, spellings) if typed else list(people)
    if typed and len(found) == 1:
        run(found[0])
    elif found:
        client.menu(_("Who?"), [Choice(people[one], partial(run, one)) for one in found[:MOST_OFFERED]])
    elif typed:
        meant = nearest(typed, spellings)
        offer = f" {client.suggest(people[meant], partial(run, meant))}" if meant else ""
        client.voice.say(_("Nobody of that name is here.") + offer)
    else:
        client.voice.say(_("Nobody else is here."))


class SetupMenu:
    def __init__(
        self,
        client: Client,
        setup: Setup,
        confirm_label: str,
        take: Callable[[Setup], object],
        people: int = 1,
    ) -> None:
        self._client, self._confirm_label, self._take = client, confirm_label, take
        self.form = SetupForm(client.session, setup, lambda: None, people)

    def show(self) -> None:
        rows = (field for field in self.form.fields() if not isinstance(field, fields.Command))
        choices = [Choice(_row(field), partial(self._change, field)) for field in rows]
        confirm = Choice(self._confirm_label, lambda: self._take(self.form.setup))
        self._client.menu(_("Choose 1 to go ahead, or a line to change it."), [confirm, *choices])

    def _change(self, field: fields.Choice | fields.Toggle) -> None:
        def take(value: object) -> None:
            field.take(value)  # type: ignore[arg-type]
            self.show()

        if isinstance(field, fields.Toggle):
            take(not field.value)
        else:
            choices = [Choice(spoken(name), partial(take, value)) for value, name in field.choices]
            note = "" if self._client.settings.brief else sentence(field.note)
            self._client.menu(f"{sentence(field.label)} {note}".strip(), choices, back=self.show)


def _row(field: fields.Choice | fields.Toggle) -> str:
    if isinstance(field, fields.Toggle):
        return f"{field.label}, {on_or_off(field.value)}"
    return spoken(
        f"{field.label}, {next((name for value, name in field.choices if value == field.value), '')}"
    )


def send(client: Client, intent: intents.TableIntent) -> None:
    """Sends the intent that a menu was made from, or says that it has lapsed."""
    client.voice.say(actions.send(client.session, intent))


def offer_seats(client: Client, shown: TableView) -> None:
    def offer(number: int) -> None:
        table = client.session.table
        if not (table and number < len(table.seats) and table.occupant(number) == shown.occupant(number)):
            client.voice.say(_(actions.NO_LONGER_POSSIBLE))
        elif choices := list(_seat_choices(client, table, number)):
            client.menu(sentence(seat_label(table, number)), choices)
        else:
            client.voice.say(_("Nothing can be done with that seat now."))

    numbers = range(len(shown.seats))
    client.menu(_("Which seat?"), [Choice(seat_label(shown, n), partial(offer, n)) for n in numbers])


def offer_bots(client: Client, add: intents.AddBot) -> None:
    _offer(client, _("How strong?"), [(level_name(level), replace(add, level=level)) for level in LEVELS])


def _offer(client: Client, question: str, choices: Iterable[tuple[str, intents.TableIntent]]) -> None:
    client.menu(question, [Choice(label, partial(send, client, intent)) for label, intent in choices])


def _seat_choices(client: Client, table: TableView, number: int) -> Iterator[Choice]:
    for action, listed in actions.for_seat(table, number).items():
        label = _(action.spoken).format(name=evening.name_at(table, number))
        match intent := listed[0]:
            case intents.GiveSeat():
                for gift in listed:
                    label = _(action.spoken).format(name=actions.watcher_name(table, gift))
                    yield Choice(label, partial(send, client, gift))
            case intents.SwapSeats():
                swaps = [(seat_label(table, actions.other_seat(swap, number)), swap) for swap in listed]
                yield Choice(label, partial(_offer, client, _("Which seat?"), swaps))
            case intents.AddBot():
                yield Choice(label, partial(offer_bots, client, intent))
            case intents.SetHeadStart():
                steps = range(0, intents.MAX_HEAD_START_MS + 1, HEAD_START_STEP_MS)
                times = [(_("{n} ms").format(n=ms), replace(intent, ms=ms)) for ms in steps]
                yield Choice(label, partial(_offer, client, _("How long a head start?"), times))
            case intents.StandUp() if number == table.you == table.creator:
                cost, stand = evening.cost_of_standing_up(table), partial(send, client, intent)
                yield Choice(label, partial(Listener(client).confirm, cost, label, stand))
            case _:
                yield Choice(label, partial(send, client, intent))
