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
NOTHING = "f" * 12
# The words of the commands and fields that tell a secret on purpose, and of those that would leave none to keep.
TELLING = {"reveal", "revealed", "known", "shared", "to", "held_up", "party"}
LOSING = {"remove", "erase", "forget", "edit", "undo", "homebrew"}
# What sheets are opened with.
PARAMETERS = "at choice danger due end foe follower front holder homebrew item member monster move note of person"
PARAMETERS += " picture place scene target"


class Spy:
    """A player who keeps all that she is sent, and tries every id, even those that she could not know."""

    def __init__(self, game, seat, rng):
        self.game, self.seat, self.rng, self.heard, self.met = game, seat, rng, [], set()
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

    def give(self, body):
        """She tries the command first. A secret's id in it is refused exactly as one that names nothing."""
        text = json.dumps(body)
        # Whoever has a hidden foe's id may deal it damage or healing, though they learn nothing of it.
        aimed = body["type"] in ("roll_damage", "roll_healing")
        if not aimed and (named := [id for id in self.unmet() if id in text]):
            blind = attempt(self.game, self.seat, json.loads(re.sub("|".join(named), NOTHING, text)))
            if isinstance(blind, Refusal):
                told = re.sub("|".join(named), NOTHING, repr(attempt(self.game, self.seat, body)))
                assert told == repr(blind), body
        elif self.rng.random() < 0.3:
            self.heard.append(str(attempt(self.game, self.seat, body)))
        self.pushed()

    def check(self, *secrets):
        heard = str([self.heard, self.game.view(self.seat), self.game.log(self.seat)]).lower()
        for secret in map(str.lower, secrets):
            at = heard.find(secret)
            assert at < 0, heard[max(at - 300, 0) : at + 200]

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
            assert page == shown(part, NOTHING)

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


def spoils(game, body, words):
    """Whether a command with one of these words in its type or its fields is about a marked thing."""
    marked = {id for id, fields in game.stored().items() if SECRET in str(fields)}
    marked |= {each.holder for each in map(game.table.state.by_id.get, marked) if isinstance(each, Held)}
    return words & {body["type"], *body["type"].split("_"), *body} and any(id in str(body) for id in marked)


def play(spy, wanderer, commands, barred):
    game = spy.game
    for _ in range(commands):
        body = wanderer.command()
        spy.give(body)
        if not spoils(game, body, barred):
            before, answer = spy.sight(), attempt(game, wanderer.seat(), body)
            unseen = isinstance(answer, Refusal) or (game.table.log[-1].players is None and spy.sight() == before)
            assert not (spy.pushed() and unseen), body


@settings(max_examples=3, deadline=None, phases=[Phase.generate])
@given(seed=st.integers(0, 2**32))
def test_no_secret_reaches_a_player(server, seed):
    game, rng, (ben, ana) = evening(seed, SECRET)
    game.do("add_note", text=SECRET, to=ben)
    game.do("add_note", text=SECRET, by=ben)
    spy, wanderer = Spy(game, ana, Random(seed)), Wanderer(game, rng, never=["remove_seat"])
    play(spy, wanderer, 160, TELLING | LOSING)
    hidden = spy.unmet()
    spy.browse(rng.choice(hidden))
    spy.fetch(server, rng)
    spy.check(SECRET, *hidden)

    play(spy, wanderer, 80, TELLING)
    spy.check(SECRET, *spy.unmet())
    assert SECRET in str(game.log(GM))
    assert [entry.id for entry in game.log(ana)] == [STRIDE * (n + 1) for n in range(len(game.log(ana)))]
