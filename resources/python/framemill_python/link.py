"""The connection to the engine: messages on standard input, and shared memory on descriptor 3."""

from __future__ import annotations

import faulthandler
import os
import resource
import select
import signal
import socket
import struct

MEMORY = 3
# The memory begins with room for the traceback of a crash. As in python_process.cpp.
PIXELS_OFFSET = 1 << 16
# As in engine/base/os/process.cpp: a packet that is one byte longer has a sequel.
PACKET_BYTES = 1 << 15
LENGTH = struct.Struct("<Q")


class Link:
    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection

    def send(self, *fields: bytes) -> None:
        text = b"".join([LENGTH.pack(len(fields)), *(LENGTH.pack(len(field)) + field for field in fields)])
        for start in range(0, len(text), PACKET_BYTES):
            self._connection.send(text[start : start + PACKET_BYTES + 1])

    def receive(self) -> list[bytes]:
        packets = [self._connection.recv(PACKET_BYTES + 1)]
        while len(packets[-1]) > PACKET_BYTES:
            packets[-1] = packets[-1][:PACKET_BYTES]
            packets.append(self._connection.recv(PACKET_BYTES + 1))
        if not packets[-1]:
            os._exit(0)
        text, fields, start = b"".join(packets), [], LENGTH.size
        while start < len(text):
            end = start + LENGTH.size + LENGTH.unpack_from(text, start)[0]
            fields.append(text[start + LENGTH.size : end])
            start = end
        return fields

    def fetch_pixels(self, handle: int, target: memoryview) -> None:
        self.send(b"pixels", b"%d" % handle)
        self.receive()
        done = 0
        while done < len(target):
            done += os.preadv(MEMORY, [target[done:]], PIXELS_OFFSET + done)

    def give_pixels(self, source: memoryview, width: int, height: int, channels: int) -> None:
        done = 0
        while done < len(source):
            done += os.pwrite(MEMORY, source[done:], PIXELS_OFFSET + done)
        self.send(b"picture", b"%d" % width, b"%d" % height, b"%d" % channels)
        self.receive()


def _end_with(connection: socket.socket) -> None:
    """Forks a watcher that ends this process and all that it started, once it or the engine is gone.

    A thread could not do that while a block holds the interpreter's lock.
    """
    os.setsid()
    watched, held = os.pipe()
    if os.fork() == 0:
        os.close(held)
        poll = select.poll()
        poll.register(connection, select.POLLRDHUP)
        poll.register(watched, select.POLLIN)
        poll.poll()
        os.killpg(0, signal.SIGKILL)
    os.close(watched)
    os.register_at_fork(after_in_child=os.fdopen(held, "wb").close)


def attach() -> Link:
    connection = socket.socket(fileno=os.dup(0))
    # A block that asks for input must not read the engine's messages.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.set_inheritable(MEMORY, False)
    _end_with(connection)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    faulthandler.enable(MEMORY)
    # There is a process for each worker already.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(name, "1")
    return Link(connection)
