"""Finds Java, and the line that starts the engine."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from ._errors import Refused

JAR = Path(__file__).with_name("trueodds.jar")
TUNING = [
    "-XX:-UsePerfData",
    "-XX:MaxRAMPercentage=75",
    "-Xlog:disable",
    "-XX:FreqInlineSize=50",
    "-XX:InlineSmallCode=500",
    "-XX:LoopUnrollLimit=0",
]
COLLECTOR = [
    "-XX:+UseSerialGC",
    "-XX:NewSize=32m",
    "-XX:MaxNewSize=64m",
    "-XX:PretenureSizeThreshold=1m",
]
USERS_OPTIONS = ["TRUEODDS_OPTS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"]


def command(main_class: str) -> list[str]:
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=os.path.join(home, "bin") if home else None)
    if java is None or _version(java) < 17:
        raise Refused(
            "Java 17 or later is needed, so install a JDK (apt install default-jdk, "
            "brew install openjdk, or conda install openjdk) and put it on the PATH "
            "or in JAVA_HOME"
        )
    users = " ".join(os.environ.get(name, "") for name in USERS_OPTIONS)
    line = [
        java,
        *TUNING,
        *([] if re.search(r"Use\w+GC", users) else COLLECTOR),
        *os.environ.get("TRUEODDS_OPTS", "").split(),
        f"-Dtrueodds.python={sys.executable}",
        "-cp",
        str(JAR),
        main_class,
    ]
    # A Java that cannot start exits 1, which would mean that a check failed.
    if (
        users.strip()
        and subprocess.run([java, "--dry-run", *line[1:]], capture_output=True).returncode
    ):
        raise Refused(f"Java does not accept the options {users.strip()}")
    return line


def _version(java: str) -> int:
    release = Path(java).resolve().parent.parent / "release"
    text = (
        release.read_text()
        if release.is_file()
        else subprocess.run([java, "-version"], capture_output=True, text=True).stderr
    )
    found = re.search(r'(?:JAVA_VERSION=|version )"(\d+)', text)
    return int(found[1]) if found else 0


def environment() -> dict[str, str]:
    """In the C locale, Java cannot open a path that is not ASCII."""
    own = dict(os.environ)
    if (own.get("LC_ALL") or own.get("LC_CTYPE") or own.get("LANG") or "C") in ("C", "POSIX"):
        own["LC_ALL" if own.get("LC_ALL") else "LC_CTYPE"] = "C.UTF-8"
    return own
