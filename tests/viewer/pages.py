"""Sessions to watch, and ways to read their page."""

import base64
import http.client
import io
import json
import zlib
from dataclasses import dataclass
from urllib.parse import urlsplit

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from linkcable.games.demo import DEMO_GB, DEMO_GBA
from tests.support.browser import address_of
from tests.support.consoles import system_core
from tests.support.playing import ok


@dataclass
class Game:
    """The demo in its cottage: assisted on a Game Boy, or by vision on a GBA."""

    session: object

    @classmethod
    def begin(cls, open_session, mode, **options):
        options = {"watch_port": 0, **options}
        if mode == "assisted":
            session = open_session(DEMO_GB, **options)
            ok(session, "press", buttons="W180 START")
        else:
            session = open_session(DEMO_GBA, core=system_core(), **options)
            ok(session, "raw_input", inputs="W180 START")
        return cls(session)

    def walk(self, steps):
        return ok(self.session, "walk", **{"path" if self.session.mode == "assisted" else "steps": steps})


def canvas(page):
    """The pixels of the page's screen."""
    url = page.eval_on_selector("#screen", "screen => screen.toDataURL()")
    return pixels(base64.b64decode(url.partition(",")[2]))


def pixels(png):
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"))


def expect_frame(page, frame):
    expect(page.locator("#screen")).to_have_attribute("data-frame", str(frame))


def expect_game_as_it_is(page, session):
    expect_frame(page, session.metrics.frames)
    assert np.array_equal(canvas(page), session.console.frame())


def counter(page, name):
    return page.locator("#counters div").filter(has=page.get_by_text(name, exact=True)).locator("dd")


class Server:
    """The page's server, asked without a browser."""

    def __init__(self, session_path):
        self.host = urlsplit(address_of(session_path)).netloc

    def ask(self, path, body=None, **headers):
        """The status, the body and the headers."""
        connection = http.client.HTTPConnection(self.host)
        try:
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request("GET" if body is None else "POST", path, body, named)
            response = connection.getresponse()
            return response.status, response.read(), response.headers
        finally:
            connection.close()

    def news(self):
        return json.loads(self.ask("/api/news")[1])

    def command(self, **command):
        return self.ask("/api/command", json.dumps(command), Origin=f"http://{self.host}")[:2]

    def picture(self, frame):
        """None if that frame can't be drawn."""
        self.news()
        while True:
            status, body, _ = self.ask(f"/api/clip?first={frame}&last={frame}")
            if status == 204:
                return None
            assert status == 200, body
            line, _, rgba = zlib.decompress(body).partition(b"\n")
            head = json.loads(line)
            if head["frames"]:
                return np.frombuffer(rgba, np.uint8).reshape(head["height"], head["width"], 4)[:, :, :3]
