"""The command line."""

import os
import subprocess
import sys

from ._errors import Refused
from ._java import command, environment


def main() -> int:
    try:
        line = [*command("dev.trueodds.cli.Main"), *sys.argv[1:]]
    except Refused as refusal:
        print(f"trueodds: {refusal}", file=sys.stderr)
        # In a checker's protocols, 1 and 2 would blame the contestant.
        return 3 if sys.argv[1:2] == ["check"] else 2
    if os.name == "posix":
        os.execve(line[0], line, environment())
    return subprocess.call(line)


if __name__ == "__main__":
    sys.exit(main())
