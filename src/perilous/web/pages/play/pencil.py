"""The Self tab, and the pencil for each thing on it."""

from perilous.content.moves import Move
from perilous.content.words import DEBILITIES, STATS
from perilous.rules import creation, picks
from perilous.rules.armor import armor
from perilous.rules.heritage import heritage_of
from perilous.rules.sources import own_moves
from perilous.rules.state import Character
from perilous.rules.stats import STAT_NAMES, max_hp, max_load, modifier
from perilous.web.pages.frame import Page, Shown, screen, sheet

FATES = (
    ("alive", "Alive", "At 0 HP, Last Breath is still to be rolled."),
    ("stable", "Stable", "Out of danger at 0 HP, until the next harm."),
    ("bargaining", "Weighing Death’s bargain", ""),
    ("marked", "Marked for death", "Still acting, until the GM says that it is time."),
    ("dead", "Dead", ""),
)


def _scores(character: Character) -> list[dict[str, object]]:
    return [
        {
            "stat": stat,
            "name": STAT_NAMES[stat],
            "score": character.scores[stat],
            "modifier": modifier(character, stat),
            "debility": DEBILITIES[stat],
        }
        for stat in STATS
    ]


@screen("self", "play/self.html", title="Self", bars=["player"], order=20, icon="person", needs_character=True)
def own_sheet(page: Page) -> Shown:
    world, character = page.world, page.character
    return {
        "character": character,
        "playbook": world.content.playbooks[character.playbook],
        "background": world.content.backgrounds.find(character.background.move),
        "heritage": heritage_of(world, character),
        "scores": _scores(character),
        "moves": [move for move in own_moves(world, character) if move.id != character.background.move],
        "pickings": picks.pickings(world, character),
        "fate": next(words for fate, words, _ in FATES if fate == character.fate),
    }


def _gives_hold(character: Character, move: Move) -> bool:
    parts = (move, move.hit, move.full, move.partial, move.miss, *move.options, *move.actions)
    return move.id in character.hold or any(deed.do == "hold" for part in parts if part for deed in part.then)


@sheet("pencil-vitals", "play/pencil/vitals.html")
def vitals(page: Page) -> Shown:
    world, character = page.world, page.character
    known = (*world.content.common_moves, *own_moves(world, character))
    ids = dict.fromkeys((*(move.id for move in known if _gives_hold(character, move)), *character.hold))
    return {
        "character": character,
        "max_hp": max_hp(world, character),
        "armor": armor(world, character),
        "max_load": max_load(world, character),
        "holders": [source for id in ids if (source := world.content.source(id))],
    }


@sheet("pencil-scores", "play/pencil/scores.html")
def scores(page: Page) -> Shown:
    return {"character": page.character, "scores": _scores(page.character)}


@sheet("pencil-name", "play/pencil/name.html")
def name(page: Page) -> Shown:
    return {"character": page.character, "playbook": page.world.content.playbooks[page.character.playbook]}


@sheet("pencil-drive", "play/pencil/drive.html")
def drive(page: Page) -> Shown:
    return {"character": page.character, "drives": creation.drives_for(page.world, page.character.playbook)}


@sheet("pencil-background", "play/pencil/background.html")
def background(page: Page) -> Shown:
    world, character = page.world, page.character
    return {
        "character": character,
        "current": world.content.backgrounds.find(character.background.move),
        "backgrounds": creation.backgrounds_for(world, character.playbook),
    }


@sheet("pencil-heritage", "play/pencil/heritage.html")
def heritage(page: Page) -> Shown:
    return {"character": page.character, "heritage": page.character.heritage, "examples": page.world.content.heritages}


@sheet("pencil-moves", "play/pencil/moves.html")
def moves(page: Page) -> Shown:
    world, character = page.world, page.character
    had = {move.id for move in own_moves(world, character)}
    groups: dict[str, list[Move]] = {world.content.playbooks[character.playbook].name: []}
    for move in world.content.moves:
        if move.kind in ("starting", "advanced", "custom") and move.id not in had and move.id not in character.moves:
            playbook = world.content.playbooks.find(move.playbook)
            groups.setdefault(playbook.name if playbook else "This table’s moves", []).append(move)
    return {
        "character": character,
        "taken": list(filter(None, map(world.content.find_move, character.moves))),
        "groups": {title: moves for title, moves in groups.items() if moves},
    }


@sheet("pencil-fate", "play/pencil/fate.html")
def fate(page: Page) -> Shown:
    return {"character": page.character, "fates": FATES}
