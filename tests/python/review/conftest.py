import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from jinja2 import FileSystemBytecodeCache
from playwright.sync_api import expect, sync_playwright
from review import world
from support import Home
from werkzeug.serving import make_server
from werkzeug.wrappers import Request, Response

from onelisting.review.app import create_app

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="3"/>'
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = [
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# Generous, since these wait for an event and measure nothing.
PATIENCE_MS, RUN_PATIENCE_MS = 60_000, 600_000


@pytest.fixture(scope="session")
def photo_host():
    """A loopback server that stands for an advertiser's site, and keeps the headers of what it is asked."""
    requests = []

    @Request.application
    def picture(request):
        requests.append(request.headers)
        return Response(PICTURE, mimetype="image/svg+xml")

    server = make_server("127.0.0.1", 0, picture, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield SimpleNamespace(url=f"http://127.0.0.1:{server.port}/front.svg", port=server.port, requests=requests)
    server.shutdown()


@pytest.fixture(scope="session")
def first_load(tmp_path_factory, photo_host):
    home = Home(tmp_path_factory.mktemp("review"))
    world.deliver(home, photo_host.url)
    home.run()
    return home


@pytest.fixture
def loaded(first_load, home):
    """A workspace of its own that holds the first load's warehouse."""
    shutil.copy(first_load.workspace.warehouse, home.workspace.warehouse)
    return home


@pytest.fixture(scope="session")
def make_app(tmp_path_factory):
    """Apps that share their compiled templates, since compiling costs more than most tests do."""
    compiled = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))

    def make(workspace, access=None):
        app = create_app(workspace, access)
        app.testing, app.jinja_env.bytecode_cache = True, compiled
        return app

    return make


@pytest.fixture
def app(make_app, loaded):
    return make_app(loaded.workspace)


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture(scope="session")
def reader(make_app, first_load):
    """One client for all the tests that change nothing."""
    return make_app(first_load.workspace).test_client()


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[*OFFLINE, "--disable-gpu"])


@contextmanager
def opened(browser, home):
    """A page on `onelisting review`. Any script error or breach of the content security policy fails the test."""
    command = [sys.executable, "-m", "onelisting", "review", "--home", str(home.workspace.home), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            with browser.new_context(base_url=address) as context:
                page, complaints = context.new_page(), []
                page.set_default_timeout(PATIENCE_MS)
                page.on("pageerror", complaints.append)
                page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
                yield page
                assert complaints == []
        finally:
            server.terminate()


def key(page, letter):
    with page.expect_navigation():
        page.keyboard.press(letter)


def click(page, label, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=label).first.click()
