"""Compiled contracts. Each ships as JSON beside its Vyper source, so users need no compiler."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Artefact:
    abi: list[Any]
    bytecode: str
    # Without the immutables, which a deployment appends.
    bytecode_runtime: str

    @classmethod
    def of(cls, source: Path) -> "Artefact":
        return cls(**json.loads(source.with_suffix(".json").read_text()))
