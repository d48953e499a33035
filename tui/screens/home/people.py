"""The lobby's list of who is here."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from cardtable.net.client import Session
from cardtable.net.protocol.club_messages import Person
from cardtable.tui.screens import routes
from cardtable.tui.screens.dialogs import Ask, Choose
from cardtable.tui.widgets.menu import Item, Menu
from cardtable.tui.widgets.text_box import TextBox
from cardtable.tui.words import N_, _
from cardtable.tui.words import lobby as words
from cardtable.tui.words.lobby import whereabouts

MAX_SEARCH_CHARS = 20


class People(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("i", "invite", N_("invite")),
        Binding("f", "follow", N_("follow")),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(id="people", classes="framed")
        self._session = session

    @property
    def heading(self) -> str:
        return _("Here ({n})").format(n=self._session.lobby.people_count)

    def redraw(self) -> None:
        lobby = self._session.lobby
        # The player comes last, so that the cursor starts on someone else.
        people = sorted(lobby.here, key=self._is_you)
        items = [self._item(person) for person in people]
        if (unlisted := lobby.people_count - len(lobby.here)) > 0:
            more = _("{n} more…").format(n=unlisted)
            items.append(Item(more, self._ask_name, note=_("Find someone by name."), key="more", ink="dim"))
        was_alone = len(self.items) == 1
        self.show(items, "" if self.app.narrow else self.heading)
        if was_alone:
            self.highlighted = 0

    def offer(self, found: Sequence[Person]) -> None:
        """Lists the people whom a search has found."""
        text = "" if found else _("Nobody here has such a name.")
        choices = [self._item(person) for person in found] or [Item(_("OK"))]
        self.app.push_screen(Choose(_("Find someone"), text, choices))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        person = self._person
        if action == "invite":
            return bool(person and self._session.games)
        return bool(person and person.doing != "lobby") if action == "follow" else True

    def action_invite(self) -> None:
        self.post_message(routes.OpenNewTable(guest=self._person))

    def action_follow(self) -> None:
        if person := self._person:
            self._session.club.follow(person.speaker)

    @property
    def _person(self) -> Person | None:
        """The person under the cursor, unless it is the player."""
        key, here = self.current and self.current.key, self._session.lobby.here
        return next((person for person in here if person.speaker == key and not self._is_you(person)), None)

    def _is_you(self, person: Person) -> bool:
        return person.speaker == self._session.welcome.speaker

    def _is_muted(self, person: Person) -> bool:
        chat = self._session.chat
        return person.speaker in chat.muted or person.speaker in chat.silenced

    def _item(self, person: Person) -> Item:
        if self._is_you(person):
            profile = partial(self._open_profile, "")
            return Item(person.name, profile, _("you"), _("Your profile"), person.speaker, value_ink="dim")
        where, muted = self._whereabouts(person), self._is_muted(person)
        return Item(
            person.name,
            partial(self._choose, person),
            where.brief or _("muted") * muted,
            where.sentence,
            person.speaker,
            ink="dim" if muted else None,
            value_ink="accent" if person.table else "dim",
        )

    def _whereabouts(self, person: Person) -> words.Wordings:
        if person.speaker in self._session.chat.silenced:
            return words.Wordings(_("silenced"), words.silenced(person.name))
        return whereabouts(person)

    def _choose(self, person: Person) -> None:
        session, muted = self._session, self._is_muted(person)
        follow = Item(_("Follow them to their table"), partial(session.club.follow, person.speaker))
        invite = Item(
            _("Invite them to a new table"), partial(self.post_message, routes.OpenNewTable(guest=person))
        )
        choices = [
            *[follow] * bool(person.table),
            *[invite] * bool(session.games),
            Item(_("See their profile"), partial(self._open_profile, person.speaker)),
            Item(
                _("Hear them again") if muted else _("Mute their chat and invitations"),
                partial(session.mute, person.speaker, person.name, not muted),
            ),
        ]
        self.app.push_screen(Choose(person.name, self._whereabouts(person).sentence, choices))

    def _ask_name(self) -> None:
        text, box = _("Type a name, or a part of one."), TextBox(MAX_SEARCH_CHARS)
        self.app.push_screen(Ask(_("Find someone"), text, box, self._session.club.ask_people))

    def _open_profile(self, who: str) -> None:
        self.post_message(routes.OpenProfile(who))
