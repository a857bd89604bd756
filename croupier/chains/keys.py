"""The one BIP-39 mnemonic from which every key derives."""

import os
from pathlib import Path

from mnemonic import Mnemonic

from croupier.chains.interface import UnsafeSetup
from croupier.settings import Settings

MNEMONIC_NAME = "mnemonic"  # In the data folder, unless the settings name another file.

# Published test phrases: anyone can spend what their keys hold.
DEMO_MNEMONIC = "test " * 11 + "junk"
_PUBLISHED = (DEMO_MNEMONIC, "abandon " * 11 + "about", "abandon " * 23 + "art")


def write_mnemonic(path: Path, phrase: str | None = None) -> None:
    """Writes `phrase`, or 24 new words, for the owner's eyes only. Raises `FileExistsError`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write((phrase or Mnemonic("english").generate(256)) + "\n")
        file.flush()
        os.fsync(file.fileno())


def read_phrase(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        mode = path.stat().st_mode
    except OSError as error:
        raise UnsafeSetup(
            f"CROUPIER_MNEMONIC_FILE: cannot read {path} ({error.strerror}). "
            "`croupier keys new` makes one."
        ) from None
    if mode & 0o077:
        raise UnsafeSetup(f"CROUPIER_MNEMONIC_FILE: others can open it. Run: chmod 600 {path}")
    phrase = " ".join(text.lower().split())
    if not Mnemonic("english").check(phrase):
        raise UnsafeSetup(f"CROUPIER_MNEMONIC_FILE: {path} is not an English BIP-39 mnemonic.")
    return phrase


def read_seed(path: Path) -> bytes:
    return Mnemonic.to_seed(read_phrase(path))


def mnemonic_path(settings: Settings) -> Path:
    return settings.mnemonic_file or settings.data_dir / MNEMONIC_NAME


def is_demo_seed(seed: bytes) -> bool:
    return any(seed == Mnemonic.to_seed(phrase) for phrase in _PUBLISHED)
