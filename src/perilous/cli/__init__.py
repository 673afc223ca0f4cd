"""The command line: one module for each command, and `app.py` to list them."""

from perilous.cli.app import main

__all__ = ["main"]
