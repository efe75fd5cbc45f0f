"""An arbiter who uses the desk through Flask's client, as a browser without scripts would."""

import html
import io
import re
from urllib.parse import unquote, urljoin

from abbina.event import EventFile
from abbina.web.app import create_app
from abbina.web.guard import Guard


class Arbiter:
    def __init__(self, folder, guard=None, language="en", switch=None):
        self.folder, self.guard = folder, guard or Guard()
        self.app = create_app(folder, language, self.guard, switch)
        self.app.testing = True
        self.client = self.app.test_client()
        self.client.get(f"/?key={self.guard.secret}")
        self.base = "/"  # the section that the last action led to

    def get(self, path, **query):
        return self.client.get(urljoin(self.base, path), query_string=query or None)

    def read(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200, words(response)
        return words(response)

    def post(self, path, form=None, /, **fields):
        data = {"token": self.guard.token, **(form or {}), **fields}
        return self.client.post(urljoin(self.base, path), data=data)

    def do(self, path, form=None, /, **fields):
        """Send a form that must be accepted, and return the words of the page that follows."""
        response = self.post(path, form, **fields)
        assert response.status_code == 303, words(response)
        self.location = response.location
        self.base = re.match(r"/event/[^/]+/\d+/", self.location)[0]
        return words(self.client.get(self.location, follow_redirects=True))

    def insist(self, path, form=None, /, **fields):
        """The same for an irregular action, which must first be held back with a question."""
        revision = self.section.event.revision
        question = self.post(path, form, **fields)
        assert question.status_code == 409 and "irregular" in question.text, words(question)
        assert self.section.event.revision == revision
        return self.do(path, form, confirmed="yes", **fields)

    @property
    def section(self):
        _, _, name, id, _ = self.base.split("/")
        return EventFile(self.folder / f"{unquote(name)}.abbina").read().section(int(id))

    def begin(self, count, **form):
        self.do("/new", {"name": "Open", "system": "dutch", "rounds": "5", **form})
        for number in range(1, count + 1):
            self.do("add", name=f"Player {number:02}, Test", rating=str(2300 - 10 * number))

    def board(self, round, board, **fields):
        game = self.section.round(round).games[board - 1]
        return f"round/{round}/board/{board}", {"game": f"{game.white}-{game.black}", **fields}

    def finish(self, round, result="1-0"):
        """Publish a round if need be, and give its open boards a result."""
        self.do(f"round/{round}/publish")
        for board, game in enumerate(self.section.round(round).games, 1):
            if not game.finished:
                self.do(*self.board(round, board, result=result))

    def crawl(self, start, under):
        """Every page that links lead to, one of each kind, by its address."""
        pages, kinds, waiting = {}, set(), [start]
        while waiting:
            url = waiting.pop()
            kind = re.sub(r"(player|board|working|why|after)([/=-])\d+", r"\1", url)
            if kind in kinds or not url.startswith(under):
                continue
            kinds.add(kind)
            pages[url] = response = self.client.get(url, follow_redirects=True)
            if response.mimetype == "text/html":
                links = re.findall(
                    r'(?:href|formaction)="([^"#]+)[^"]*"(?! disabled)', response.text
                )
                waiting += [urljoin(response.request.path, html.unescape(to)) for to in links]
        return pages


def words(response):
    text = re.sub(r"<[^>]+>", " ", re.sub(r"(?s)<dialog.*", "", response.text))
    return " ".join(html.unescape(text).split())


def upload(name, content):
    return io.BytesIO(content.encode() if isinstance(content, str) else content), name
