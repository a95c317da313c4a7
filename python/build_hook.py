"""Builds the lab before its wheel is packed, so that pip can install it straight from a checkout."""

import subprocess
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildLab(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        subprocess.run(["bash", "build.sh"], cwd=self.root, check=True)
