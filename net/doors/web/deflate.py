"""Compression on a page's socket (RFC 7692). Neither end keeps anything from one message to the next."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from websockets.exceptions import ProtocolError
from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.typing import ExtensionParameter

from cardtable.net.doors.compression import WORTH_COMPRESSING, deflated

_FLUSH_BYTES = 4  # every message would end with the same, so the page adds them


class _Deflate(PerMessageDeflate):
    def __init__(self, agreed: PerMessageDeflate, afford: Callable[[int], bool]) -> None:
        super().__init__(True, True, agreed.remote_max_window_bits, agreed.local_max_window_bits)
        self._afford = afford

    def encode(self, frame: Frame) -> Frame:
        if frame.opcode is not Opcode.BINARY or len(frame.data) < WORTH_COMPRESSING:
            return frame
        blocks = deflated(bytes(frame.data), self.local_max_window_bits)
        return replace(frame, data=blocks[:-_FLUSH_BYTES], rsv1=True)

    def decode(self, frame: Frame, *, max_size: int | None = None) -> Frame:
        whole = super().decode(frame, max_size=max_size)
        if not self._afford(max(len(whole.data) - len(frame.data), 0)):
            raise ProtocolError("too fast")
        return whole


class DeflateOffer(ServerPerMessageDeflateFactory):
    def __init__(self, afford: Callable[[int], bool]) -> None:
        """`afford` is asked about the bytes that compression spared the page."""
        super().__init__(server_no_context_takeover=True, client_no_context_takeover=True)
        self._afford = afford

    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        answer, agreed = super().process_request_params(params, accepted_extensions)
        return answer, _Deflate(agreed, self._afford)
