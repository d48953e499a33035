"""The servers that a simulated host sends its alerts to. They outlast it, and may be down or hang."""

import asyncio

HANG_SECONDS = 15


class SimulatedServers:
    ways, channels = ("mail", "ntfy"), ("channel",)

    def __init__(self, world):
        self.state = "up"
        self.inboxes = {}  # by address or topic: the last alert that it was sent
        self._world = world

    def topic_url(self, topic):
        return f"https://ntfy.example.org/{topic}"

    async def send(self, way, target, alert):
        self._world.checks.alerting(way, target, alert, taken := self.state == "up")
        if taken:
            self.inboxes[target] = alert
            self._world.note(f"alerts: {alert.kind}")
        elif self.state == "hanging":
            await asyncio.sleep(HANG_SECONDS)
        return taken
