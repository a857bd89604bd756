"""The desk as a child of `croupier demo` or `run`, on the listening socket that it inherits."""

import socket
import sys

from croupier.desk.server import serve_desk
from croupier.runtime.service import run_service

if __name__ == "__main__":
    listener = socket.socket(fileno=int(sys.argv[1]))
    run_service(lambda settings: serve_desk(settings, listener))
