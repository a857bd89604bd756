"""Taking the desk's port, which loads none of the desk."""

import os
import socket

from croupier.problem import Problem


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise Problem(
            f"The desk cannot listen on {host}:{port} ({cause}). "
            "Change CROUPIER_DESK_HOST or CROUPIER_DESK_PORT."
        ) from None
