"""Loopback proxies before the real Postgres and Temporal, which refuse as those servers do.

A refusal is `async def refuse(reader, writer)`, given the client's end of a connection.
"""

import asyncio
import socket
import struct
from collections import deque
from contextlib import suppress

from h2 import events
from h2.config import H2Configuration
from h2.connection import H2Connection
from h2.exceptions import ProtocolError

from croupier.runtime.embedded.processes import free_port

SSL_REQUEST = struct.pack("!II", 8, 80877103)


async def close(reader, writer):
    """As Docker's port proxy does while nothing listens behind it."""
    writer.close()


async def reset(reader, writer):
    linger = struct.pack("ii", 1, 0)
    writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
    writer.transport.abort()


async def silence(reader, writer):
    await reader.read()


class Door:
    """Until `open`, connections are refused. Then the first ones meet `refusals`, in order."""

    def __init__(self, behind):
        self.behind, self.port = behind, free_port()
        self.refusals = deque()
        self._servers, self._visits = [], set()

    async def open(self, path=None):
        self._servers.append(
            await asyncio.start_unix_server(self._visit, path)
            if path
            else await asyncio.start_server(self._visit, "127.0.0.1", self.port)
        )

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        self.shut()

    def shut(self):
        for server in self._servers:
            server.close()
        for ctx in self._visits:
            ctx.cancel()

    async def _visit(self, reader, writer):
        self._visits.add(asyncio.current_task())
        with suppress(OSError, EOFError, ProtocolError, asyncio.CancelledError):
            await (self.refusals.popleft() if self.refusals else self._check_policies)(
                reader, writer
            )
        writer.close()

    async def _check_policies(self, reader, writer):
        answers, onward = await asyncio.open_connection("127.0.0.1", self.behind)
        both = [asyncio.create_task(way) for way in self.relay(reader, writer, answers, onward)]
        try:
            await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
        finally:
            onward.close()
            for way in both:
                way.cancel()
            await asyncio.gather(*both, return_exceptions=True)


def fatal(code, text):
    """Postgres's last words on a session."""

    async def refuse(reader, writer):
        fields = f"SFATAL\0VFATAL\0C{code}\0M{text}\0\0".encode()
        writer.write(b"E" + struct.pack("!I", len(fields) + 4) + fields)
        writer.close()

    return refuse


def at_login(code, text):
    async def refuse(reader, writer):
        if (start := await reader.readexactly(8)) == SSL_REQUEST:
            writer.write(b"N")
            start = await reader.readexactly(8)
        await reader.readexactly(int.from_bytes(start[:4]) - 8)
        await fatal(code, text)(reader, writer)

    return refuse


class PostgresDoor(Door):
    """Each of `cuts` is a piece of a query, and the refusal that the next such query meets."""

    def __init__(self, behind):
        super().__init__(behind)
        self.cuts = deque()

    def relay(self, reader, writer, answers, onward):
        async def ask():
            while data := await reader.read(65536):
                if self.cuts and self.cuts[0][0].encode() in data:
                    return await self.cuts.popleft()[1](reader, writer)
                onward.write(data)
            return None

        async def answer():
            while data := await answers.read(65536):
                writer.write(data)

        return ask(), answer()


async def go_away(reader, writer):
    """As a gRPC server that stops, having taken no call."""
    writer.write(b"\0\0\x08\x07\0" + bytes(12))
    writer.close()


class TemporalDoor(Door):
    """Each of `cuts` is a method, and what its next call meets: a refusal, or a status and text.

    Every call of a method in `always` meets the same.
    """

    def __init__(self, behind):
        super().__init__(behind)
        self.cuts, self.always = deque(), {}

    def _status(self, headers):
        method = dict(headers)[b":path"].decode().rpartition("/")[2]
        if self.cuts and self.cuts[0][0] == method:
            return self.cuts.popleft()[1]
        return self.always.get(method)

    def relay(self, reader, writer, answers, onward):
        front, back = (H2Connection(H2Configuration(client_side=side)) for side in (False, True))
        front.initiate_connection()
        back.initiate_connection()
        refused = set()

        async def carry(source, own, other):
            while data := await source.read(65536):
                for event in own.receive_data(data):
                    status = isinstance(event, events.RequestReceived) and self._status(
                        event.headers
                    )
                    if callable(status):
                        return await status(reader, writer)
                    if status:
                        front.send_headers(event.stream_id, _status(*status), end_stream=True)
                        refused.add(event.stream_id)
                    elif getattr(event, "stream_id", None) not in refused:
                        _pass_on(event, own, other)
                writer.write(front.data_to_send())
                onward.write(back.data_to_send())
            return None

        return carry(reader, front, back), carry(answers, back, front)


def _status(code, text):
    grpc = [("grpc-status", str(code.value)), ("grpc-message", text)]
    return [(":status", "200"), ("content-type", "application/grpc"), *grpc]


def _pass_on(event, own, other):
    match event:
        case events.RequestReceived() | events.ResponseReceived() | events.TrailersReceived():
            other.send_headers(event.stream_id, event.headers, end_stream=bool(event.stream_ended))
        case events.DataReceived():
            own.acknowledge_received_data(event.flow_controlled_length, event.stream_id)
            other.send_data(event.stream_id, event.data, end_stream=bool(event.stream_ended))
        case events.StreamReset():
            other.reset_stream(event.stream_id, event.error_code)
