"""A session's side of the club: what the host has said of it, and each intent as a method."""

from msgspec.structs import replace

from cardtable.net.client.chat import Chat
from cardtable.net.link import Link
from cardtable.net.protocol import club_intents as intents
from cardtable.net.protocol import club_messages as messages
from cardtable.net.protocol.intents import AskDaily, MembershipIntent, PlayDaily
from cardtable.net.protocol.messages import Said
from cardtable.net.text import MAX_NAME_CHARS, cut

INVITATIONS_KEPT = 5
MAX_TYPED_CHARS = 128


class Club:
    """Each message is also news of its session."""

    def __init__(self, link: Link, table_chat: Chat) -> None:
        self.chat = Chat(mutes_of=table_chat)  # the lobby's
        self.ladders: dict[str, messages.Ladder] = {}  # by game
        self.profile: messages.Profile | None = None  # the last one asked for
        self.devices: tuple[messages.Device, ...] | None = None
        self.has_other_devices = link.welcome.has_other_devices
        self.info = link.welcome.club
        self.invitations: list[messages.Invitation] = []  # unanswered, the latest last
        self._ratings: messages.RatingsChanged | None = None
        self._link = link

    def rating_changes(self, game_id: str) -> tuple[messages.RatingChange, ...]:
        """Of a game that has just ended at this table; none if it was not rated."""
        return self._ratings.changes if self._ratings and self._ratings.game_id == game_id else ()

    # Pages

    def ask_ladder(self, game: str, season: intents.Season | None = None) -> None:
        self._link.send(intents.AskLadder(game, season))

    def ask_profile(self, who: str = "") -> None:
        """By a handle or a speaker id; one's own by default."""
        self._link.send(intents.AskProfile(who))

    def ask(self, intent: MembershipIntent | AskDaily | PlayDaily) -> None:
        """About a report, alerts, days off, the deal of the day, or an organiser's work."""
        self._link.send(intent)

    # Devices

    def ask_devices(self) -> None:
        self._link.send(intents.AskDevices())

    def ask_link_code(self) -> None:
        self._link.send(intents.AskLinkCode())

    def link(self, code: str, confirmed: bool = False) -> None:
        self._link.send(intents.LinkDevice(code[:MAX_TYPED_CHARS], confirmed))

    def unlink(self, device: messages.Device) -> None:
        self._link.send(intents.UnlinkDevice(device.id))

    def claim_profile(self) -> None:
        self._link.send(intents.ClaimProfile())

    def delete_profile(self) -> None:
        self._link.send(intents.DeleteProfile())

    # Company

    def ask_people(self, name: str = "") -> None:
        self._link.send(intents.AskPeople(name[:MAX_TYPED_CHARS]))

    def say(self, text: str) -> None:
        self._link.send(intents.SayInLobby(text))

    def invite(self, speaker: str) -> None:
        self._link.send(intents.Invite(speaker))

    def follow(self, speaker: str) -> None:
        self._link.send(intents.Follow(speaker))

    def accept(self, invitation: messages.Invitation) -> None:
        """The host takes the player from their table, unless it refuses."""
        self._drop_invitations_to(invitation.code)
        self._link.send(intents.AcceptInvitation(invitation.speaker, invitation.code))

    def decline(self, invitation: messages.Invitation) -> None:
        """And anyone else's to that table."""
        self._drop_invitations_to(invitation.code)
        self._link.send(intents.DeclineInvitation(invitation.code))

    def note(self, message: messages.ClubMessage) -> messages.ClubMessage | None:
        """The news that it makes, if any."""
        match message:
            case messages.Ladder():
                self.ladders[message.game] = message
            case messages.Profile():
                self.profile = message
            case messages.Devices():
                self.devices, self.has_other_devices = message.devices, len(message.devices) > 1
            case messages.RatingsChanged():
                self._ratings = message
            case messages.ProfileChanged():
                self.profile = self.devices = None
                self.ladders.clear()
            case messages.LobbySaid():
                self.chat.note_all(message.lines, afresh=message.recap)
            case messages.Invitation():
                return self._note_invitation(message)
            case messages.InvitationWithdrawn():
                held = len(self.invitations)
                self._drop_invitation(message.speaker, message.code)
                return message if len(self.invitations) < held else None
        return message

    def _drop_invitations_to(self, code: str) -> None:
        self.invitations = [each for each in self.invitations if each.code != code]

    def _drop_invitation(self, speaker: str, code: str) -> None:
        self.invitations = [each for each in self.invitations if (each.speaker, each.code) != (speaker, code)]

    def _note_invitation(self, invitation: messages.Invitation) -> messages.Invitation | None:
        if not self.chat.hears(Said(invitation.name, "", invitation.speaker)):
            return None
        invitation = replace(invitation, name=cut(invitation.name, MAX_NAME_CHARS))
        self._drop_invitation(invitation.speaker, invitation.code)
        self.invitations = [*self.invitations, invitation][-INVITATIONS_KEPT:]
        return invitation
