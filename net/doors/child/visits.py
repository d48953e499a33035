"""What all the visits to a host share, through every door."""

import socket
from dataclasses import dataclass

from cardtable.net.doors.child.forkserver import CHILD_DESCRIPTORS, Forkserver
from cardtable.net.host.gate import Gate
from cardtable.net.lobby import Lobby


@dataclass
class Visits:
    lobby: Lobby
    gate: Gate
    forkserver: Forkserver
    restore_terminal: bytes  # sent to a visitor whose app could not send it
    _children: int = 0

    @property
    def are_full(self) -> bool:
        return self._children >= self.gate.limits.ssh_visitors

    def start_child(self) -> tuple[int, socket.socket, socket.socket] | None:
        """None if the host is full."""
        if self.are_full or not self.gate.take_descriptors(CHILD_DESCRIPTORS):
            return None
        try:
            child = self.forkserver.start_child()
        except OSError:
            self.gate.return_descriptors(CHILD_DESCRIPTORS)
            return None
        self._children += 1
        return child

    def end_child(self, child: int) -> None:
        self._children -= 1
        self.gate.return_descriptors(CHILD_DESCRIPTORS)
        self.forkserver.end_child(child)
