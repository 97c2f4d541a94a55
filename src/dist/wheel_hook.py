"""Builds the jar if it is missing or older than its sources, and puts it in the wheel."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SOURCES = [
    "src/main/java",
    "src/main/antlr4",
    "src/main/resources",
    "golden",
    "examples/submissions",
]


class JarHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        jar = root / "target" / "trueodds.jar"
        sources = [
            root / "pom.xml",
            *(file for name in SOURCES for file in (root / name).rglob("*")),
        ]
        # The build gives the jar a fixed date, so its age is that of its last change of status.
        if not jar.is_file() or jar.stat().st_ctime < max(file.stat().st_mtime for file in sources):
            maven = shutil.which("mvn")
            if maven is None:
                raise RuntimeError("building trueodds needs Maven, and JDK 17 or later")
            subprocess.run(
                [maven, "-q", "-B", "-Dquick", "-Dmaven.test.skip=true", "package"],
                cwd=root,
                check=True,
            )
        build_data["force_include"][str(jar)] = "trueodds/trueodds.jar"
