"""Backup files, written and read by Postgres's own programs."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import dropwhile, islice, takewhile
from pathlib import Path
from typing import IO, Any
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from croupier.problem import Problem

# A bot or a worker that starts meanwhile waits for that lock.
BEGIN = b"""
BEGIN; SELECT pg_advisory_xact_lock(hashtext('migrations'));
SET client_min_messages = error; DROP SCHEMA public CASCADE; CREATE SCHEMA public;
"""
# Servers before 17 refuse it.
TOO_NEW = b"SET transaction_timeout = 0;\n"


@dataclass(frozen=True)
class Dumps:
    programs: Path
    url: str

    def write(self, path: Path) -> None:
        """The file is private, and appears whole or not at all."""
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            with self._run("pg_dump", "--format=custom", f"--file={draft}", self._target):
                pass
            draft.replace(path)

    def first_rows(self, path: Path, stored: str, most: int) -> list[dict[str, str]]:
        """As COPY spells them. There are none if the backup lacks the table."""
        with self._script(path, "--data-only", f"--table={stored}") as script:
            lines = dropwhile(lambda line: not line.startswith("COPY "), map(bytes.decode, script))
            columns = next(lines, "").partition("(")[2].partition(")")[0].split(", ")
            rows = list(islice(takewhile(lambda line: line != "\\.\n", lines), most))
            for _ in script:  # To the end, where a truncated file shows.
                pass
        return [dict(zip(columns, row.rstrip("\n").split("\t"), strict=True)) for row in rows]

    def load(self, path: Path) -> None:
        """Replaces everything in one transaction, committed only once the whole file is read."""
        options = ("--no-psqlrc", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse", self._target)
        with (
            self._run("psql", *options, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as psql,
            suppress(BrokenPipeError),  # psql has failed, and says why.
        ):
            assert psql.stdin
            with psql.stdin as session:
                session.write(BEGIN)
                with self._script(path, "--no-owner", "--no-privileges") as script:
                    session.writelines(line for line in script if line != TOO_NEW)
                session.write(b"COMMIT; ANALYZE;\n")

    @contextmanager
    def _script(self, path: Path, *options: str) -> Iterator[IO[bytes]]:
        arguments = (*options, "--file=-", str(path.absolute()))
        try:
            with self._run("pg_restore", *arguments, stdout=subprocess.PIPE) as process:
                assert process.stdout
                yield process.stdout
        except Problem as problem:
            raise Problem(f"{path} is damaged, or is no backup. {problem}") from None

    @contextmanager
    def _run(self, name: str, *arguments: str, **streams: Any) -> Iterator[subprocess.Popen[bytes]]:
        """Anyone on the machine can read a command line, so the password is not on it."""
        parts = urlsplit(self.url)
        password = dict(parse_qsl(parts.query)).get("password") or unquote(parts.password or "")
        environment = os.environ | ({"PGPASSWORD": password} if password else {})
        command = [str(self.programs / name), "--no-password", *arguments]
        with tempfile.TemporaryFile() as errors:
            with subprocess.Popen(command, env=environment, stderr=errors, **streams) as process:
                yield process
            if process.returncode:
                errors.seek(0)
                said = errors.read().decode(errors="replace").strip().partition("\n")[0]
                raise Problem(said or f"{name} ended with status {process.returncode}")

    @property
    def _target(self) -> str:
        parts = urlsplit(self.url)
        place = parts.netloc.rpartition("@")[2]
        user = f"{parts.username}@" if parts.username else ""
        options = [pair for pair in parse_qsl(parts.query) if pair[0] != "password"]
        query = urlencode(options, quote_via=quote)
        return f"--dbname=postgresql://{user}{place}{parts.path}?{query}"
