"""Runs the `perilous` command in this process."""

import io
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import pytest

from perilous.cli import main


class Done(NamedTuple):
    status: int
    out: str
    err: str


def perilous(*arguments, terminal=False):
    out, err = io.StringIO(), io.StringIO()
    out.isatty = err.isatty = lambda: terminal
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as stopped:
        main([str(argument) for argument in arguments])
    return Done(stopped.value.code, out.getvalue(), err.getvalue())
