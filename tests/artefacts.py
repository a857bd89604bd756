"""Compiles Vyper contracts into the artefacts that ship beside them.

`python -m tests.artefacts` rewrites every artefact; name a new `.vy` file to give it one.
"""

import json
import sys
from pathlib import Path

from vyper.cli.vyper_compile import compile_files

ROOT = Path(__file__).parent.parent


def compiled_sources():
    """Every contract that has an artefact. A module that is only imported has none."""
    sources = [*ROOT.glob("croupier/**/*.vy"), *ROOT.glob("tests/**/*.vy")]
    return sorted(source for source in sources if source.with_suffix(".json").exists())


def compile_source(source):
    formats = ["abi", "bytecode", "bytecode_runtime"]
    (output,) = compile_files([str(source)], formats, paths=[str(ROOT)]).values()
    return output


if __name__ == "__main__":
    for source in [Path(name) for name in sys.argv[1:]] or compiled_sources():
        source.with_suffix(".json").write_text(json.dumps(compile_source(source)) + "\n")
