"""Serves a model file to the command line, on standard input and output."""

import os
import signal
import sys
import traceback
from functools import cache

from . import _wire
from ._declare import Model
from ._engine import Progress, reply_to
from ._errors import Refused
from ._explore import serve


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # What a model prints goes to standard error.
    out = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    load = cache(Model.from_file)
    for line in sys.stdin.buffer:
        raised: list[Refused] = []
        reply = reply_to(
            _wire.parse(line), lambda call: serve(load(call["model"]), call, Progress()), raised
        )
        cause = raised[0].__cause__ if raised else None
        if isinstance(cause, Exception):
            frames = [
                frame
                for frame in traceback.extract_tb(cause.__traceback__)
                if not frame.filename.startswith((os.path.dirname(__file__), "<frozen"))
            ]
            reply["refused"] += "\n" + "".join(traceback.format_list(frames)).rstrip()
        _wire.send(out, reply)


if __name__ == "__main__":
    main()
