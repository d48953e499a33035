"""What one seed's evening is like: who comes, with what, and what they like to play."""

from random import Random

from cardtable.net.club.identities import SOLO, VISITING_BOT
from cardtable.net.limits import Limits
from tests.simulator.window import Device

NAMES = ("Ada", "Bob", "Cyd", "Dot", "Eve", "Fay")


class Mix:
    def __init__(self, seed, screens):
        chance = Random(f"mix:{seed}")
        self.seed, self.screens = seed, screens
        self.place = "solo" if chance.random() < 0.08 else "host"
        self.devices = [Device("Ada", SOLO, "solo", "local")] if self.place == "solo" else _devices(chance)
        self.gobbit_share = chance.choice([0, 0.3, 0.5, 0.7, 1])
        self.slow_share = chance.choice([0, 0, 0.1, 0.7])
        self.bots_share = chance.choice([0.1, 0.3, 0.8])
        self.limits = Limits(
            abandon_seconds=chance.choice([60, 1800]),
            grace_seconds=chance.choice([5, 30]),
            tables=chance.choice([2, 1000, 1000, 1000]),
            moves_per_game=chance.choice([60, *[5000] * 9]),
            changes_per_minute=chance.choice([30, 120, 1000, 1000]),
            empty_tables_per_address=chance.choice([1, 16, 16]),
            kept_tables_per_address=chance.choice([1, 32, 32]),
            night_round_seconds=chance.choice([60, 1200]),
            night_break_seconds=chance.choice([3, 30]),
        )


def _devices(chance):
    """One for each window. Some people have two windows on one device, a second device, or a spare token."""
    devices = []
    for number, name in enumerate(NAMES[: chance.randint(2, len(NAMES))]):
        address = f"10.0.0.{chance.choice([1, number + 1, number + 1])}"
        kind = chance.choice(
            ["key", "key", "token", "token", "browser", "guest", "bot"][: 7 if number > 1 else 6]
        )
        identity = {"guest": None, "bot": VISITING_BOT + name}.get(kind, f"{kind}:{name}")
        door = {"key": "ssh", "guest": "ssh", "browser": "web"}.get(kind, "lan")
        devices.append(Device(name, identity, door, address, bot=kind == "bot"))
    for device in chance.sample(devices, chance.choice([0, 1, 1, 2])):
        phone = Device(device.person, f"browser:{device.person}'s phone", "web", "10.0.1.1")
        devices.append(device if device.bot or chance.random() < 0.5 else phone)
    if chance.random() < 0.6:
        devices.append(Device(devices[0].person, "token:spare", "lan", devices[0].address))
    return devices
