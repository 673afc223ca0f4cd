"""One browser and one server for each worker, and a new table for each test."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright
from support.browser import launch
from support.pages import MADE_UP_HOST, Stage
from support.server import Server, wait_for

expect.set_options(timeout=60_000)


# Playwright runs an event loop while it is open, so it must close before tests elsewhere start their own.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright, f"--host-resolver-rules=MAP {MADE_UP_HOST} 127.0.0.1", "--no-proxy-server")
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pages")) as running:
        yield running


@pytest.fixture
def stage(browser, server):
    stage = Stage(browser, server)
    yield stage
    stage.close()


@pytest.fixture(scope="package")
def demo(browser, tmp_path_factory):
    """A stage for `perilous demo`, and the link to its door."""
    with Server(tmp_path_factory.mktemp("demo"), command="demo") as server:
        link = wait_for(lambda: re.search(r"\S+/demo/\S+", server.output))[0]
        stage = Stage(browser, server)
        yield stage, link
        stage.close()
