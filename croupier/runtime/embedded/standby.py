"""Runs the bot or the worker, which can load its libraries before its settings are known.

They come on standard input, as a JSON object of environment variables.
"""

import json
import os
import sys

from croupier.runtime.loading import load

if __name__ == "__main__":
    service = load(sys.argv[1])
    os.environ.update(json.load(sys.stdin))
    load("croupier.runtime.service").run_service(service.serve)
