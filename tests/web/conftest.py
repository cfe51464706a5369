"""The page in Debian's Chromium. HANDRANK names the native program, which gives the answers."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def site():
    command = [ROOT / "scripts/web", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline().decode())[0]
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, site):
    """Opens a view. Afterwards, checks that the page only fetched its own files, without errors."""
    contexts, requests, errors = [], [], []

    def open_view(address, **options):
        context = browser.new_context(**options)
        contexts.append(context)
        context.on("request", lambda request: requests.append((request.method, request.url)))
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.goto(f"{site}#{address}")
        page.wait_for_selector("#loading", state="detached")
        return page

    yield open_view
    for context in contexts:
        context.close()
    assert errors == []
    for method, url in requests:
        assert method == "GET"
        if not url.startswith(f"blob:{site}"):
            assert (ROOT / "dist/site" / url.removeprefix(site)).exists(), url


class Native:
    def __init__(self, folder):
        self.folder = folder

    def output(self, *words):
        command = [os.environ["HANDRANK"], *words]
        return subprocess.run(command, cwd=self.folder, capture_output=True, check=False).stdout

    def records(self, command, *words):
        lines = self.output(command, "--format=jsonl", *words).splitlines()
        return [json.loads(line) for line in lines]


@pytest.fixture
def native(tmp_path):
    return Native(tmp_path)
