"""Writes workflow histories into a set, with nothing in them of the machine that ran them."""

import json
import socket

MACHINE_FIELDS = ("stackTrace", "buildId", "binaryChecksum")


def _scrubbed(value):
    if isinstance(value, dict):
        return {key: _scrubbed(each) for key, each in value.items() if key not in MACHINE_FIELDS}
    if isinstance(value, list):
        return [_scrubbed(each) for each in value]
    if isinstance(value, str):
        return value.replace(f"@{socket.gethostname()}", "@host")
    return value


async def save_history(handle, folder, name):
    """Saves the run as it stands. Returns the ID of the run that continued it, if one did."""
    history = await handle.fetch_history()
    kind = history.events[0].workflow_execution_started_event_attributes.workflow_type.name
    events = _scrubbed(history.to_json_dict()["events"])
    lines = ",\n".join(json.dumps(event, separators=(",", ":")) for event in events)
    path = folder / "histories" / f"{kind}-{name}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'{{"events":[\n{lines}\n]}}\n')
    return history.events[
        -1
    ].workflow_execution_continued_as_new_event_attributes.new_execution_run_id


async def save_runs(client, workflow_id, folder, name):
    """Each run of a workflow, from the first."""
    info = (await client.get_workflow_handle(workflow_id).describe()).raw_info
    run_id, number = info.first_run_id, 1
    while run_id:
        handle = client.get_workflow_handle(workflow_id, run_id=run_id)
        run_id = await save_history(handle, folder, f"{name}-{number}")
        number += 1
