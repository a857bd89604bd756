"""Importing a module that brings heavy libraries with it."""

import gc
import importlib
from types import ModuleType


def load(name: str) -> ModuleType:
    """Imports make hardly any garbage, and looking for it would take a quarter of their time."""
    gc.disable()
    try:
        return importlib.import_module(name)
    finally:
        gc.freeze()
        gc.enable()
