"""Everything that leans on the internals of asyncssh's connections and channels."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import asyncssh
from asyncssh import constants
from asyncssh.compression import Compressor, Decompressor
from asyncssh.packet import Boolean, NameList, PacketDecodeError, SSHPacket, String

from cardtable.net.doors.compression import WORTH_COMPRESSING, deflated, stored
from cardtable.net.doors.ssh.credentials import Signature, read_credential
from cardtable.net.doors.ssh.login import Login, LoginEndedError
from cardtable.net.protocol.messages import Farewell

_ZLIB_HEADER = b"\x78\x01"
_KEY_IS_WELCOME = 60  # SSH_MSG_USERAUTH_PK_OK
_HOST_BOUND = b"publickey-hostbound-v00@openssh.com"  # asyncssh offers it, and ssh then uses no other


class _Channel(asyncssh.SSHServerChannel[bytes]):
    """asyncssh refuses a command that is not UTF-8, and hangs up on a TERM that is not ASCII."""

    def _process_exec_request(self, packet: SSHPacket) -> bool:
        command = packet.get_string().decode(errors="replace")
        return super()._process_exec_request(SSHPacket(String(command)))

    def _process_pty_req_request(self, packet: SSHPacket) -> bool:
        term = packet.get_string()
        plain = String(term if term.isascii() else b"unknown")
        return super()._process_pty_req_request(SSHPacket(plain + packet.get_remaining_payload()))


class _Deflater(Compressor):
    """asyncssh's own is safe by finding no repeats at all, and so leaves most of a screen's bytes."""

    _header = _ZLIB_HEADER

    def compress(self, data: bytes) -> bytes:
        header, self._header = self._header, b""
        return header + (deflated(data) if len(data) >= WORTH_COMPRESSING else stored(data))


class _MeteredInflater(Decompressor):
    def __init__(self, inflater: Decompressor, afford: Callable[[int], bool]) -> None:
        self._inflater, self._afford = inflater, afford

    def decompress(self, data: bytes, max_length: int) -> bytes | None:
        """None ends the connection."""
        whole = self._inflater.decompress(data, max_length)
        return whole if whole is None or self._afford(max(len(whole) - len(data), 0)) else None


class ServerConnection(asyncssh.SSHServerConnection):
    """It puts each request to log in (RFC 4252) to a Login.

    asyncssh's own handling hangs up on a name or a password that SASLprep rejects, and takes keys that sshd
    would not.
    """

    def __init__(
        self,
        options: asyncssh.SSHServerConnectionOptions,
        login: Login,
        refuse: Callable[[Farewell], None],
        afford: Callable[[int], bool],
    ) -> None:
        """`afford` is asked about the bytes that compression spared the client."""
        super().__init__(asyncio.get_running_loop(), options)
        self._login = login
        self._refuse, self._afford = refuse, afford
        self._login_begun = self._logged_in = False

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> bool | Awaitable[None]:
        if pkttype == constants.MSG_USERAUTH_REQUEST:
            if not self._login_begun:
                raise asyncssh.ProtocolError("A login before its service was requested")
            return self._logged_in or self._answer_login(packet)  # no other packet is read until it is done
        if pkttype == constants.MSG_SERVICE_REQUEST and not self._logged_in:
            if self._login_begun:  # paramiko repeats it before each attempt
                self.send_packet(constants.MSG_SERVICE_ACCEPT, String("ssh-userauth"))
                return True
            self._login_begun = True  # asyncssh hangs up if it names another service
        return super().process_packet(pkttype, pktid, packet)

    def _send_packet(self, pkttype: int, *args: Any, **options: Any) -> None:
        """asyncssh sends an empty packet before each, to protect CBC ciphers, which are not offered."""
        if pkttype != constants.MSG_IGNORE:
            super()._send_packet(pkttype, *args, **options)

    def send_newkeys(self, k: bytes, h: bytes) -> None:
        """Each exchange of keys starts both streams afresh."""
        super().send_newkeys(k, h)
        if self._next_decompressor:
            self._next_decompressor = _MeteredInflater(self._next_decompressor, self._afford)

    @property
    def _compressor(self) -> Compressor | None:
        return self._deflater

    @_compressor.setter
    def _compressor(self, chosen: Compressor | None) -> None:
        self._deflater = chosen and _Deflater()

    def create_server_channel(self, *args: Any, **options: Any) -> asyncssh.SSHServerChannel[Any]:
        channel = super().create_server_channel(*args, **options)
        channel.__class__ = _Channel
        return channel

    async def keepalive(self) -> None:
        """Returns when the client answers, or when the connection is lost."""
        await self._make_global_request(b"keepalive@openssh.com")

    async def _answer_login(self, packet: SSHPacket) -> None:
        try:
            admitted = await self._try_login(packet)
        except PacketDecodeError:
            raise asyncssh.ProtocolError("A malformed login") from None
        except LoginEndedError as ended:
            self._refuse(ended.reason)
            return
        if admitted and not self.is_closed():
            self._logged_in = True
            await self.send_userauth_success()
        elif admitted is False:
            methods = NameList(method.encode() for method in self._login.methods)
            self.send_packet(constants.MSG_USERAUTH_FAILURE, methods, Boolean(False))

    async def _try_login(self, packet: SSHPacket) -> bool | None:
        """None: the client has been asked for a signature."""
        user, service, method = packet.get_string(), packet.get_string(), packet.get_string()
        self._login.begin_attempt(user)
        match service, method:
            case b"ssh-connection", b"none":
                return self._login.by_nothing(self.get_extra_info("client_version"))
            case b"ssh-connection", b"keyboard-interactive":
                return self._login.by_questions()
            case b"ssh-connection", b"password":
                return not packet.get_boolean() and self._login.by_password(packet.get_string())
            case b"ssh-connection", _ if method in (b"publickey", _HOST_BOUND):
                return await self._try_key(packet, host_bound=method == _HOST_BOUND)
        return False

    async def _try_key(self, packet: SSHPacket, host_bound: bool) -> bool | None:
        is_signed, algorithm, blob = packet.get_boolean(), packet.get_string(), packet.get_string()
        host_key = self.get_server_host_key()
        if host_bound and not (host_key and packet.get_string() == host_key.public_data):
            return False
        try:
            credential = read_credential(algorithm, blob)
        except ValueError:
            return False
        if is_signed:
            signed = String(self._session_id) + packet.get_consumed_payload()
            return await self._login.by_key(credential, Signature(signed, packet.get_string()))
        if not await self._login.wants_signature(credential):
            return False
        self.send_packet(_KEY_IS_WELCOME, String(algorithm), String(blob))
        return None
