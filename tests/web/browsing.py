"""A real browser under watch, and the arbiter's commonest moves in it."""

import re

from playwright.sync_api import expect

from abbina.event import EventFile
from abbina.model.results import result_text

PATIENCE = 60_000  # milliseconds: a loaded machine is slow
expect.set_options(timeout=PATIENCE)

# What a test may tell the watch to expect.
QUESTION = r"dialog question|status 409"
REFUSAL = r"dialog refusal|status 4"
NOT_SAVED = r"alert failure|status 4"
NO_ANSWER = r"failed request|alert offline|alert failure"

_TELL_OF_ALARMS = """
const told = new WeakMap();
new MutationObserver(() => {
  for (const one of document.querySelectorAll("[role=alert], dialog")) {
    const text = one.checkVisibility() ? one.innerText.replace(/\\s+/g, " ").trim() : "";
    const kind = one.matches("dialog") ? "dialog" : "alert";
    if (text && text !== told.get(one)) tellWatch(`${kind} ${one.id}: ${text}`);
    told.set(one, text);
  }
}).observe(document, { attributes: true, childList: true, subtree: true });
"""


class Watch:
    """Notes every script error, failed request, alert and dialog in all of a browser's windows."""

    def __init__(self, context):
        self.seen, self._expected, self._unexpected = [], [], []
        context.set_default_timeout(PATIENCE)
        context.expose_function("tellWatch", lambda trouble: self._note(trouble))
        context.add_init_script(_TELL_OF_ALARMS)
        context.on("weberror", lambda error: self._note(f"script error: {error.error}"))
        context.on("console", lambda said: self._logged(said))
        context.on("requestfailed", lambda request: self._failed(request))
        context.on("response", lambda response: self._answered(response))
        context.on("dialog", lambda dialog: self._asked(dialog))

    def expect(self, *patterns):
        """Allow what starts like one of these from now on. Each must then really happen."""
        self._expected += patterns

    def complaints(self):
        missed = [p for p in self._expected if not any(re.match(p, one) for one in self.seen)]
        return self._unexpected + [f"never happened: {pattern}" for pattern in missed]

    def _note(self, trouble):
        self.seen.append(trouble)
        if not any(re.match(pattern, trouble) for pattern in self._expected):
            self._unexpected.append(trouble)

    def _logged(self, said):
        if said.type == "error" and not said.text.startswith("Failed to load resource"):
            self._note(f"console: {said.text}")

    def _failed(self, request):
        if "ABORTED" not in request.failure:  # leaving a page, or a download, aborts its requests
            self._note(f"failed request {request.url}: {request.failure}")

    def _answered(self, response):
        if response.status >= 400:
            self._note(f"status {response.status} {response.request.method} {response.url}")

    def _asked(self, dialog):
        self._note(f"browser's {dialog.type}")
        dialog.accept()


def go(page, name, role="link"):
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()


def send(page, name, *, irregular=False):
    with page.expect_navigation():
        page.get_by_role("button", name=name).first.click()
        if irregular:
            page.locator("#question .danger").click()


def type_results(page, keys):
    page.keyboard.type(keys)
    expect(page.locator("[aria-busy]")).to_have_count(0)


def glance(page):
    """Wait as a person would who has seen the page change, and reads it."""
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.wait_for_timeout(800)


def press_to_leave(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def chosen(page):
    """The number of the board under the cursor, if there is one."""
    return page.evaluate("Number(document.activeElement.dataset.board) || null")


def saved(folder, round, name="sample-open"):
    section = EventFile(folder / f"{name}.abbina").read().section(1)
    return [result_text(game.results) for game in section.round(round).games]
