"""Takes each of the club's intents to the part that answers it, within the asker's quota."""

from dataclasses import dataclass

from cardtable.net.lobby.club.accounts import Accounts
from cardtable.net.lobby.club.chat import LobbyChat
from cardtable.net.lobby.club.company import Company
from cardtable.net.lobby.club.pages import Pages
from cardtable.net.lobby.people.quotas import Quotas
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.protocol import club_intents as intents
from cardtable.net.refusal import refuse_unless
from cardtable.net.text import MAX_CHAT_CHARS


@dataclass(frozen=True)
class ClubDesk:
    quotas: Quotas
    accounts: Accounts
    pages: Pages
    company: Company
    chat: LobbyChat

    def receive(self, visitor: Visitor, intent: intents.ClubIntent) -> None:
        match intent:
            case intents.AskLadder() | intents.AskProfile():
                self.quotas.pages.spend(visitor)
                visitor.run_errand(self.pages.send(visitor, intent))
            case intents.AskPeople(name):
                self.quotas.pages.spend(visitor)
                self.company.find(visitor, name)
            case intents.Invite(speaker):
                self.company.invite(visitor, speaker)
            case intents.Follow(speaker):
                self.quotas.changes.spend(visitor)
                self.company.follow(visitor, speaker)
            case intents.SayInLobby(text):
                refuse_unless(visitor.table is None, "at_a_table")
                refuse_unless(len(text) <= MAX_CHAT_CHARS, "chat_too_long", str(MAX_CHAT_CHARS))
                refuse_unless(self.quotas.lobby_lines.take(visitor), "too_much_chat")
                self.chat.say(visitor, text)
            case _:
                refuse_unless(not visitor.is_bot, "not_now")  # a link would mix its games with a person's
                listing = isinstance(intent, intents.AskDevices)
                (self.quotas.pages if listing else self.quotas.profile_changes).spend(visitor)
                visitor.run_errand(self.accounts.attend(visitor, intent))
