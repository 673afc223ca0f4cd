"""Starts the Chromium that `python run.py test` found or installed."""

from tools.programs import find_chromium

# Left alone, Chromium calls home at each start, which is slow on a closed network.
QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def launch(playwright, *extra_args):
    path = find_chromium(playwright)
    if path is None:
        raise RuntimeError("No Chromium was found. `python run.py test` installs one.")
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, *extra_args])
