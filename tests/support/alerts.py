"""Alert servers: real ones on loopback, and one in memory for a club on a fake clock."""

import asyncio
import json
import shutil
import socket
import subprocess
import time
import urllib.request
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

needs_ntfy = pytest.mark.skipif(not shutil.which("ntfy"), reason="ntfy is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as sock:
        return sock.getsockname()[1]


async def eventually(found, seconds=40):
    async with asyncio.timeout(seconds):
        while not (answer := found()):
            await asyncio.sleep(0.05)
    return answer


class KeptAlerts:
    ways, channels = ("mail", "ntfy"), ("channel",)

    def __init__(self):
        self.sent, self.up = [], True

    def topic_url(self, topic):
        return f"https://ntfy.example.org/{topic}"

    async def send(self, way, target, alert):
        if self.up:
            self.sent.append(alert)
        return self.up

    def take(self):
        sent, self.sent = self.sent, []
        return sent

    def kinds(self):
        return [alert.kind for alert in self.take()]


class MailServer:
    def __init__(self):
        self.port, self.mails, self._controller = free_port(), [], None
        self.url = f"mailto://127.0.0.1:{self.port}?from=club@example.org"

    def __enter__(self):
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port)
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    async def handle_DATA(self, server, session, envelope):
        mail = message_from_bytes(envelope.content, policy=policy.default)
        mail.recipients = envelope.rcpt_tos
        self.mails.append(mail)
        return "250 OK"

    async def next(self):
        await eventually(lambda: self.mails)
        return self.mails.pop(0)


class NtfyServer:
    def __init__(self, folder):
        self.port, self._config = free_port(), folder / "ntfy.yml"
        self.url = f"ntfy://127.0.0.1:{self.port}"
        self._config.write_text(f"listen-http: 127.0.0.1:{self.port}\nvisitor-request-limit-burst: 100000\n")

    def __enter__(self):
        command = ["ntfy", "serve", "--config", self._config]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        for _ in range(300):
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", self.port)):
                    return self
            time.sleep(0.1)
        self.__exit__()
        raise AssertionError("ntfy did not start")

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait()

    def messages(self, topic):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://127.0.0.1:{self.port}/{topic}/json?poll=1") as answer:
            return [json.loads(line) for line in answer]
