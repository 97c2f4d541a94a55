"""The JVM: a child process on pipes. Whatever cuts a request short ends it, and the next starts
another. A request from inside another, or from a second thread, gets a JVM of its own."""

import atexit
import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

from . import _java, _wire
from ._errors import Refused, TooLarge
from ._wire import Message

Handler = Callable[[Message], Any]
_idle: list["subprocess.Popen[bytes]"] = []
_all: set["subprocess.Popen[bytes]"] = set()


class Progress:
    """One line on standard error, in a notebook or a terminal."""

    def __init__(self) -> None:
        self.due = time.monotonic() + 1
        self.width = 0

    def show(self, text: str) -> None:
        if time.monotonic() > self.due and ("ipykernel" in sys.modules or sys.stderr.isatty()):
            print(f"\r{text:{self.width}}", end="", file=sys.stderr, flush=True)
            self.width = len(text)

    def clear(self) -> None:
        if self.width:
            print(f"\r{'':{self.width}}\r", end="", file=sys.stderr, flush=True)
        self.width = 0


def _start() -> "subprocess.Popen[bytes]":
    # In a session of its own it does not get the terminal's Ctrl-C. It ends with its input.
    jvm = subprocess.Popen(
        _java.command("dev.trueodds.cli.bridge.Server"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=_java.environment(),
        start_new_session=True,
    )
    _all.add(jvm)
    return jvm


def _stop(jvm: "subprocess.Popen[bytes]") -> None:
    _all.discard(jvm)
    jvm.kill()
    with contextlib.suppress(OSError), jvm:
        pass


def _take() -> "subprocess.Popen[bytes]":
    with contextlib.suppress(IndexError):
        while (jvm := _idle.pop()).poll() is not None:
            _stop(jvm)
        return jvm
    return _start()


def reply_to(call: Message, handler: Handler, raised: list[Refused]) -> Message:
    try:
        return {"result": handler(call)}
    except Refused as refusal:
        raised.append(refusal)
        return {"refused": str(refusal), "large": isinstance(refusal, TooLarge)}


def ask(request: Message, handler: Handler, progress: Progress) -> Any:
    """The handler answers the calls that the engine makes on the way."""
    jvm, raised = _take(), list[Refused]()
    assert jvm.stdin and jvm.stdout
    message: Message = {"spent": True}
    try:
        with contextlib.suppress(BrokenPipeError):
            _wire.send(jvm.stdin, request)
            while (line := jvm.stdout.readline()).endswith(b"\n"):
                heard = _wire.parse(line)
                if "call" in heard:
                    _wire.send(jvm.stdin, reply_to(heard, handler, raised))
                elif "progress" in heard:
                    progress.show(heard["progress"])
                elif "note" in heard:
                    progress.clear()
                    print(f"trueodds: {heard['note']}", file=sys.stderr)
                else:
                    message = heard
                    break
    finally:
        progress.clear()
        (_stop if message.get("spent") else _idle.append)(jvm)
    if "result" in message:
        return message["result"]
    if "fault" in message:
        raise RuntimeError(f"an internal fault in trueodds: {message['fault']}")
    text = message.get("refused", "the engine's Java process died; the next call starts another")
    raise next((own for own in raised if str(own) in text), Refused(text))


@atexit.register
def _stop_all() -> None:
    for jvm in list(_all):
        _stop(jvm)


def _disown() -> None:
    """A forked child must neither speak to its parent's JVMs nor keep them alive."""
    for jvm in _all:
        assert jvm.stdin
        os.dup2(os.open(os.devnull, os.O_WRONLY), jvm.stdin.fileno())
        jvm.returncode = 0
    _all.clear()
    _idle.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown)
