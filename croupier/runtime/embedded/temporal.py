"""An embedded Temporal server with its UI."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from croupier.problem import Problem
from croupier.runtime.embedded.processes import Child, free_port, serving
from croupier.runtime.embedded.programs import TEMPORAL, installed

DYNAMIC_CONFIG = {
    "system.enableEagerWorkflowStart": True,
    "system.enableActivityEagerExecution": True,
    # As on a real server. This one's default asks its database again for each workflow listed.
    "system.forceSearchAttributesCacheRefreshOnRead": False,
}


@dataclass(frozen=True)
class Temporal:
    port: int = field(default_factory=free_port)
    ui_port: int = field(default_factory=free_port)

    @property
    def address(self) -> str:
        return f"127.0.0.1:{self.port}"

    @property
    def ui_url(self) -> str:
        return f"http://127.0.0.1:{self.ui_port}"


async def check_temporal(address: str) -> None:
    host, port = address.rsplit(":", 1)
    try:
        _, writer = await asyncio.wait_for(asyncio.open_connection(host.strip("[]"), port), 10)
    except OSError:
        raise Problem(f"CROUPIER_TEMPORAL_ADDRESS: nothing answers at {address}") from None
    writer.close()


@asynccontextmanager
async def embedded_temporal(
    directory: Path, dynamic_config: Mapping[str, object] = {}, at: Temporal | None = None
) -> AsyncIterator[Temporal]:
    temporal = at or Temporal()
    program = await installed(TEMPORAL) / "temporal"
    database, created = directory / "temporal.sqlite", directory / "created"
    database.parent.mkdir(parents=True, exist_ok=True)
    command: list[str | Path] = [program, "server", "start-dev", "--ip=127.0.0.1"]
    command += [f"--port={temporal.port}", f"--ui-port={temporal.ui_port}"]
    command += [f"--db-filename={database}", "--sqlite-pragma=journal_mode=WAL"]
    for name, value in {**DYNAMIC_CONFIG, **dynamic_config}.items():
        command.append(f"--dynamic-config-value={name}={json.dumps(value)}")
    # An empty environment keeps the user's own Temporal profiles out.
    environment = {"HOME": str(directory), "TEMPORAL_VERSION_CHECK_DISABLED": "1"}
    server = Child("temporal", command, directory, env=environment)
    await server.end_leftover()
    if not created.exists():
        # Temporal trusts any file that it finds, even one it was stopped in the middle of making.
        for suffix in ("", "-wal", "-shm"):
            database.with_name(database.name + suffix).unlink(missing_ok=True)
    async with serving(server, lambda: _keep_a_week(temporal)):
        created.touch()
        yield temporal


async def _keep_a_week(temporal: Temporal) -> bool:
    """Sets how long finished workflows are kept. False while the server is not up."""
    from temporalio.api.namespace.v1 import NamespaceConfig
    from temporalio.api.workflowservice.v1 import UpdateNamespaceRequest
    from temporalio.service import ConnectConfig, RPCError, ServiceClient

    config = NamespaceConfig()
    config.workflow_execution_retention_ttl.seconds = 7 * 24 * 3600
    request = UpdateNamespaceRequest(namespace="default", config=config)
    try:
        client = await ServiceClient.connect(ConnectConfig(temporal.address))
        await client.workflow_service.update_namespace(request)
    except (RuntimeError, RPCError):
        return False
    return True
