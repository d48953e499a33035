"""Organisers, alerts and days off."""

from contextlib import suppress

from cardtable.net.clock import DAY_SECONDS
from cardtable.net.protocol import alerts, organising
from cardtable.net.protocol.club_messages import PeopleFound
from cardtable.net.protocol.intents import OpenTable, Setup
from cardtable.net.refusal import RefusalError
from cardtable.net.store import StoreError
from tests.simulator.mix import NAMES
from tests.simulator.steps.lobby import a_game_id
from tests.simulator.steps.step import online, step


def at_a_host(window):
    return online(window) and window.device.door != "solo"


def _organises(window):
    return online(window) and window.session.club.info.organiser


def _a_profile(window, chance):
    lines = [line for line in window.world.host.lines if line.visitor]
    return chance.choice([line.visitor.identity for line in lines] + [window.device.identity or "nobody"])


def as_the_owner(world, work):
    async def ask():
        with suppress(RefusalError, StoreError):
            await work

    world.host.loop.enter()
    world.host.loop.create_task(ask())


@step(0.15, at_a_host)
def name_organiser(window, chance):
    organisers = window.world.host.lobby.organisers
    as_the_owner(window.world, organisers.name_organiser(_a_profile(window, chance), chance.random() < 0.8))


@step(1, _organises)
def organise(window, chance):
    member, pick, seen = _a_profile(window, chance), chance.choice, window.notes.answers
    reports = getattr(seen.get(organising.Reports), "reports", ())
    restrictions = getattr(seen.get(organising.Restrictions), "restrictions", ())
    window.session.club.ask(
        pick(
            [
                organising.AskMembers(pick(["", "a"])),
                organising.RenameMember(member, pick([*NAMES, "Zed", ""])),
                organising.FreeName(member),
                organising.AskRecoveryCode(member),
                organising.Announce("last orders"),
                organising.SetNotice(pick(["", "Friday at 8"])),
                organising.AskReports(),
                organising.CloseReport(pick(reports).id if reports else "none"),
                organising.Restrict(pick(["mute", "mute", "ban"]), member, pick([5, 30, 200])),
                organising.AskRestrictions(),
                organising.LiftRestriction(pick(restrictions).id if restrictions else "none"),
                organising.AskResults(pick(["", member])),
                organising.StrikeResult(a_game_id(window, chance)),
                organising.AskLog(),
            ]
        )
    )


@step(0.05, at_a_host)
def pose_as_an_organiser(window, chance):
    organise(window, chance)


def _recovery_codes(window):
    return [
        one.code
        for other in window.world.windows
        if (one := other.notes.answers.get(organising.RecoveryCode))
    ]


@step(0.3, lambda window: at_a_host(window) and not window.device.bot and _recovery_codes(window))
def use_recovery_code(window, chance):
    window.session.club.link(chance.choice(_recovery_codes(window)), confirmed=True)


@step(0.15, at_a_host)
def report_a_line(window, chance):
    chat = window.session.chat if window.table else window.session.club.chat
    said = chance.choice(chat.lines) if chat.lines else None
    window.session.club.ask(organising.ReportLine(*((said.speaker, said.text) if said else ("", ""))))


@step(0.6, at_a_host, steady=True)
def choose_alerts(window, chance):
    address = f"{window.device.person}@example.org"
    mailed = window.world.servers.inboxes.get(address)
    window.session.club.ask(
        chance.choice(
            [
                *[alerts.TakeTopic(chance.choice(["en", "fr"]))] * 3,
                alerts.SetEmail(address),
                alerts.ConfirmEmail(mailed.text if mailed else "0"),
                alerts.StopAlerts(chance.choice(["mail", "ntfy"])),
                alerts.AskAlerts(),
            ]
        )
    )


@step(0.15, lambda window: at_a_host(window) and not window.table)
def invite_the_absent(window, chance):
    world = window.world
    if others := [one for one in world.windows if at_a_host(one) and one is not window]:
        (friend := chance.choice(others)).session.club.ask(alerts.TakeTopic())
        world.settle()
        friend.lose_line()
    window.send(OpenTable(Setup("cubirds", chance.choice([2, 3]), turn_days=1)))
    window.session.club.ask_people()
    world.settle()
    if online(window) and (absent := getattr(window.notes.answers.get(PeopleFound), "absent", ())):
        window.session.club.invite(chance.choice(absent).speaker)


@step(0.3, lambda window: online(window) and window.table and window.table.setup.turn_days)
def near_a_deadline(window, chance):
    window.world.skip(DAY_SECONDS * (window.table.setup.turn_days - 0.2))


@step(0.2, at_a_host)
def take_days_off(window, chance):
    window.session.club.ask(alerts.TakeDaysOff(chance.choice([0, 1, 2, 7, 14])))


@step(0.2, lambda window: window.device.door != "solo")
def alert_servers_fail_or_mend(window, chance):
    window.world.servers.state = chance.choice(["up", "up", "down", "hanging"])
