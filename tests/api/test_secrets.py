"""Whatever is played, no secret reaches a player by any road."""

import json
import re
from io import BytesIO
from random import Random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from PIL import Image
from support.pages import render
from support.paper import Pdf
from support.server import bearer
from support.wander import Wanderer, attempt, evening

from perilous.errors import Refusal
from perilous.rules.state import Character, Held
from perilous.table.log import STRIDE
from perilous.table.table import GM
from perilous.web.pages.frame.page import Visit
from perilous.web.pages.frame.parts import catalogue
from perilous.web.pages.frame.viewer import Place, Viewer

SECRET = "Zzyzx"
# The commands and fields with which a secret is told on purpose, and the ids that sheets are opened with.
TELLING = {"reveal", "revealed", "known", "shared", "to", "held_up", "move_party"}
PARAMETERS = "at choice danger due end foe follower front holder homebrew item member monster move note of person"
PARAMETERS += " picture place scene target"


class Spy:
    """A player who keeps all that she is sent, and tries every id, even those that she could not know."""

    def __init__(self, game, seat, rng):
        self.game, self.seat, self.heard, self.met = game, seat, [], set()
        self.tab = Viewer(Visit("0" * 16, seat), forgiving=False)
        self.place = Place(screen=rng.choice(catalogue().all("screen")).name)
        self.pushed()

    def pushed(self):
        self.met |= self.game.world(self.seat).state.by_id.keys()
        update = self.tab.update(self.game.table, self.place)
        self.heard.append(update)
        return update.regions or update.news

    def sight(self):
        return dict(self.game.world(self.seat).state.by_id)

    def unmet(self):
        """The log owns up to a player's writing a note, and gives its id for their sake."""
        noted = {entry.gm.created for entry in self.game.table.log if entry.type == "add_note" and entry.seat != GM}
        return sorted(self.game.table.state.by_id.keys() - self.met - noted)

    def browse(self, id):
        """Every screen and sheet, which must take a secret's id exactly as it takes one that names nothing."""

        entry = next(each.id for each in reversed(self.game.table.log) if SECRET in str(each.gm))

        def shown(part, id):
            asked = {part.kind: part.name, "q": SECRET[:4], **dict.fromkeys(PARAMETERS.split(), id)}
            page = render(self.game.table, self.seat, entry=entry, thread=entry, **asked).replace(id, "ID")
            return re.sub(r'-[0-9a-f]{10}"', '"', page)  # A region's own id is a digest of what was asked.

        parts = [*catalogue().all("screen"), *catalogue().all("sheet")]
        for part in (each for each in parts if each.who != "gm"):
            self.heard.append(page := shown(part, id))
            assert page == shown(part, "f" * 12)

    def fetch(self, server, rng):
        """All that a server sends for the same table, but for the pages."""
        table = server.imported(self.game.export())
        here, picture = f"/table/{table.id}", BytesIO()
        link = server.http.post(f"{here}/seats/link", json={"seat": self.seat}, headers=bearer(table.gm))
        hers = bearer(re.search(r"#([\w-]{43})", link.text)[1])
        Image.new("RGB", (1, 1)).save(picture, "PNG")
        upload = server.http.post(f"{table.path}/pictures", content=picture.getvalue(), headers=bearer(table.gm))
        assert table.get(f"/pictures/{upload.json()['created']}").status_code == 200

        def ask(path, status=200, body=None):
            answer = server.http.request("POST" if body else "GET", path, content=body, headers=hers)
            assert answer.status_code == status, (path, answer.text)
            self.heard += [answer.headers, Pdf(answer.content).text if answer.content[:4] == b"%PDF" else answer.text]
            return answer.content

        for path in (table.path, f"{table.path}/log", here, f"{here}/log/earlier", f"{here}/recaps/read"):
            ask(path)
        for session in range(self.game.view().session + 1):
            ask(f"{table.path}/recap?session={session}")
            self.heard.append(table.get("/recap", session=session, version="players").text)
        for path in (f"{table.path}/export", f"{table.path}/recap?version=gm", f"{here}/homebrew/written"):
            ask(path, 403)
        for id in (*self.unmet(), upload.json()["created"]):
            ask(f"{table.path}/pictures/{id}", 404)
        characters = self.game.world().all(Character)
        files = [ask(f"{here}/characters/{each.id}/file") for each in characters]
        ask(f"{here}/import/file", body=json.dumps(json.loads(files[0]) | {"moves": [f"house/{SECRET[:4].lower()}"]}))
        ask(f"{here}/print/pdf?what={rng.choice([*(it.id for it in characters if it.seat == self.seat), 'moves'])}")


def tells(game, body):
    """Whether a command would give one of the marked things away on purpose."""
    marked = {id for id, fields in game.stored().items() if SECRET in str(fields)}
    marked |= {each.holder for each in map(game.table.state.by_id.get, marked) if isinstance(each, Held)}
    return TELLING & {body["type"], *body} and any(id in str(body) for id in marked)


@settings(max_examples=4, deadline=None, phases=[Phase.generate])
@given(seed=st.integers(0, 2**32))
def test_no_secret_reaches_a_player(server, seed):
    game, rng, (ben, ana) = evening(seed, SECRET)
    game.do("add_note", text=SECRET, to=ben)
    game.do("add_note", text=SECRET, by=ben)
    spy, wanderer = Spy(game, ana, Random(seed)), Wanderer(game, rng, never=["remove_seat"])
    for _ in range(200):
        body = wanderer.command()
        if rng.random() < 0.3:
            answer = attempt(game, ana, body)
            spy.heard.append(str(answer))
            spy.pushed()
        elif not tells(game, body):
            before, answer = spy.sight(), attempt(game, wanderer.seat(), body)
            unseen = isinstance(answer, Refusal) or (game.table.log[-1].players is None and spy.sight() == before)
            assert not (spy.pushed() and unseen), body
    spy.browse(rng.choice(spy.unmet()))
    spy.fetch(server, rng)

    heard = str([spy.heard, game.view(ana), game.log(ana)]).lower()
    assert SECRET in str(game.log(GM))
    for secret in (SECRET.lower(), *spy.unmet()):
        assert secret not in heard, heard[heard.find(secret) - 300 :][:500]
    assert [entry.id for entry in game.log(ana)] == [STRIDE * (n + 1) for n in range(len(game.log(ana)))]
