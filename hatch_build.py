"""Compile the kernels while the package is built, so that the first large table does not wait.

The code suits the machine that built it. On another, or if this fails, it is compiled when needed.
"""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Compiling does without these, which would only be installed twice. By the names that import them:
SPARED = {"streamlit": "streamlit", "plotly": "plotly", "sklearn": "scikit-learn", "scipy": "scipy"}


class CompileKernels(BuildHookInterface):
    def dependencies(self) -> list[str]:
        spared = tuple(SPARED.values())
        return [name for name in self.metadata.core.dependencies if not name.startswith(spared)]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        command = [sys.executable, "-m", "dtree_core.warm_up"]
        settings = os.environ | {"PYTHONIOENCODING": "utf-8"}
        run = subprocess.run(command, cwd=self.root, env=settings, stdout=subprocess.PIPE)
        folder = Path(run.stdout.decode().strip())
        if run.returncode == 0 and folder.is_dir() and version != "editable":
            build_data["force_include"][str(folder)] = f"dtree_core/_compiled/{folder.name}"
