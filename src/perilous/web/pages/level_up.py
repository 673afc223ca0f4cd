"""Level Up, and the choices beyond level 10."""

from random import Random
from typing import Any

from perilous.content.moves import Move
from perilous.content.words import STATS
from perilous.rules import heritage, levels, picks
from perilous.rules.play import Play
from perilous.rules.sources import own_moves
from perilous.rules.state import Character
from perilous.rules.stats import modifier_for
from perilous.web.pages.frame import Page, Shown, sheet
from perilous.web.pages.picking import Ticks, rows, text


@sheet("level-up", "growing/level_up.html")
def level_up(page: Page) -> Shown:
    world, character = page.world, page.character
    shown = {
        "character": character,
        "needed": levels.xp_needed(world, character),
        "ready": levels.can_level(world, character),
        "beyond": character.level == levels.TOP_LEVEL,
    }
    if shown["beyond"]:
        kept = [move for move in own_moves(world, character) if move.kind != "background"]
        return shown | {"path": text(page.form.get("path")), "moves": kept}
    advances = levels.advances(world, character)
    advance = text(page.form.get("move"))
    move = next((move for move, obstacle in advances if move.id == advance and not obstacle), None)
    capped = min(character.scores.values()) < levels.TOP_SCORE
    return shown | {
        "scores": [
            (stat, score, modifier_for(score + 1) if modifier_for(score + 1) > modifier_for(score) else None)
            for stat in STATS
            if (score := character.scores[stat]) < levels.TOP_SCORE or not capped
        ],
        "score": text(page.form.get("score")),
        "open": [move for move, obstacle in advances if not obstacle],
        "shut": [(move, obstacle) for move, obstacle in advances if obstacle],
        "move": move,
        "can_deepen": heritage.can_deepen(world, character, character.level + 1),
        "deepen": page.form.get("_deepen") is True,
        **_opened(page, character, move),
    }


def _opened(page: Page, character: Character, move: Move | None) -> dict[str, Any]:
    """The picks that the new level opens, found by trying it."""
    trial = Play(page.world.state, page.world.content, Random(0), 0)
    hero, ticks, owed = trial.get(Character, character.id), Ticks(page.form, "picks"), set()
    hero.level += 1
    if move:
        levels.learn(trial, hero, move)

    def from_form(picking: picks.Picking) -> list[str]:
        owed.add(picking.key)
        return ticks.picked(picking)

    picks.make_all(trial, hero, {}, from_form)
    opened = [each for each in picks.pickings(trial, hero) if each.key in owed]
    return {"pickings": rows(trial, opened), "was": {"picks": hero.picks}}
