"""Runs in each process of the bot or a worker. A file in its folder says which, and any bug."""

import importlib
import json
import os
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

from croupier.settings import Settings

ROLE = "role.json"


def serve(settings: Settings) -> Coroutine[Any, Any, None]:
    os.dup2(2, 1)  # Temporal's core logs to standard output.
    module, bug = json.loads(Path(ROLE).read_text())
    if bug:
        importlib.import_module("simulation.bugs").BUGS[bug].plant()
    serving: Coroutine[Any, Any, None] = importlib.import_module(module).serve(settings)
    return serving
