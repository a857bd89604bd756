"""Programs from conda-forge, fetched into the cache on first use."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

from filelock import AsyncFileLock
from platformdirs import site_cache_path, user_cache_path

from croupier.problem import Problem
from croupier.runtime.embedded.processes import Child, ChildFailed

POSTGRES = "postgresql==18.6"
TEMPORAL = "temporalio-cli==1.7.0"


def cache() -> Path:
    # Root runs Postgres as another user, who cannot reach programs inside root's home.
    return site_cache_path("croupier") if os.geteuid() == 0 else user_cache_path("croupier")


def _prefix(spec: str) -> Path:
    return cache() / spec.replace("==", "-")


def is_installed(spec: str) -> bool:
    return (_prefix(spec) / "complete").exists()


async def installed(spec: str) -> Path:
    """The `bin` folder of a package, given as `name==version`."""
    prefix = _prefix(spec)
    if not is_installed(spec):
        if not cache().exists():
            cache().mkdir(parents=True, exist_ok=True)
            cache().chmod(0o755)
        async with AsyncFileLock(f"{prefix}.lock"):
            if not is_installed(spec):
                await _fetch(spec, prefix)
    return prefix / "bin"


async def _fetch(spec: str, prefix: Path) -> None:
    # In a process of its own, rattler can be stopped half-way and has its own umask.
    command = [sys.executable, "-P", "-m", __name__, spec]
    fetcher = Child(prefix.name, command, cache(), umask=0o022)
    async with fetcher:
        if await fetcher.ended():
            cause = ChildFailed(fetcher)
            raise Problem(f"Could not fetch {spec} from conda-forge. {cause}")
    (prefix / "complete").touch()


async def _install(spec: str) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    prefix = _prefix(spec)
    shutil.rmtree(prefix, ignore_errors=True)  # What an interrupted attempt left.
    downloads = prefix / "downloads"
    records = await solve(
        ["conda-forge"],
        [spec],
        gateway=Gateway(cache_dir=downloads),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, cache_dir=downloads, show_progress=False)
    shutil.rmtree(downloads)


if __name__ == "__main__":
    asyncio.run(_install(sys.argv[1]))
    os._exit(0)  # Rattler's threads can crash an interpreter that is shutting down.
