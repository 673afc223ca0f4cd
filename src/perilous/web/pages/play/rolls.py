"""The sheets that throw dice: a move, damage or healing, and free dice."""

from fractions import Fraction

from perilous import dice
from perilous.content.moves import Move
from perilous.content.words import Model
from perilous.errors import Illegal
from perilous.rules import advantage, amending, choices, gear, load, spellbook
from perilous.rules.actions import Doing
from perilous.rules.needs import needs_of
from perilous.rules.planning import Attempt, Throw
from perilous.rules.sources import Origin
from perilous.rules.state import Character, Due, Item, Pool
from perilous.rules.stats import STAT_NAMES, modifier
from perilous.rules.wording import signed
from perilous.rules.world import World
from perilous.table import previews
from perilous.table.asks import Intent, answered, asks_for, standing_foes
from perilous.table.previews import plan_due
from perilous.web.pages.frame import Page, Shown, region, sheet
from perilous.web.pages.play.forms import by_hand, said, ticked

MOST_BARS = 60

gm_dice = region("gm-dice", "play/dice_button.html", slots=["gm.actions"], order=10, who="gm")


def in_words(pool: Pool) -> str:
    """The dice of a pool, such as "3d6, drop the lowest, +2"."""
    base, mode, flat = dice.parse(pool.base), advantage.mode_of(pool), pool.modifier + pool.prepared
    rest = " ".join([*(f"+{extra}" for extra in pool.extras), *([signed(flat)] if flat else [])])
    if mode is dice.Mode.NORMAL:
        return f"{base} {rest}".strip()
    count, die = len(base.sides), base.sides[0]
    plain = not base.modifier and set(base.sides) == {die} and base.highest == count * die
    thrown = f"{count + 1}d{die}" if plain else f"{base} and another d{die}"
    drops = "lowest" if mode is dice.Mode.ADVANTAGE else "highest"
    return f"{thrown}, drop the {drops}, {rest}".rstrip(", ")


def spread(expression: dice.Expression, times: int = 1) -> dict[int, Fraction]:
    """The chance of each total, where there are few enough to draw."""
    if not expression.sides or sum(expression.sides) > MOST_BARS * 2:
        return {}
    return {total * times: chance for total, chance in sorted(dice.odds(expression).items())}


@sheet("roll", "play/roll.html")
def roll(page: Page) -> Shown:
    world, character = page.world, page.character
    move = world.content.move(page.args["move"]) if page.args.get("move") else None
    given = said(page, Attempt)
    if not page.form:
        given = previews.usual_attempt(world, character, move, given)
    seen = previews.preview(world, character, move, given)
    plan, spell = seen.plan, world.content.spells.find(seen.attempt.spell)
    return {
        "character": character,
        "move": move,
        "spell": spell if move and move.casts else None,
        "attempt": seen.attempt,
        "plan": plan,
        "asks": seen.asks,
        "rolled": move is None or move.roll is not None,
        "title": move.name if move else STAT_NAMES[plan.now.stat or "str"],
        "modifiers": {stat: modifier(character, stat) for stat in plan.stats},
        "barred": _barred(world, character, move, seen),
        "burdens": [each for each in world.held(Item, character) if each.weight] if plan.overloaded else [],
        "excess": load.excess(world, character) if plan.overloaded else 0,
        "strained": bool(spell and spell.while_ongoing == "upkeep" and spellbook.over_upkeep(world, character)),
        "words": in_words(plan.pool),
        "real": by_hand(page),
    }


def _barred(world: World, character: Character, move: Move | None, seen: previews.Preview) -> dict[str, str | None]:
    if move is None:
        return {}
    doing = Doing(character, Origin.of(move), move, seen.plan.now.aim)
    return {option.id: choices.obstacle(world, doing, option) for option in seen.plan.before}


@sheet("damage", "play/damage.html")
def damage_sheet(page: Page) -> Shown:
    """With `due`, the damage or healing that a move has earned. Without, the character's plain damage."""
    world, character = page.world, page.character
    due = world.find(Due, page.args.get("due"))
    if "due" in page.args and due is None:
        raise Illegal("That has been rolled, or let go.")
    throw, foes = said(page, Throw), standing_foes(world)
    named = ticked(page, "targets")
    if not page.form:
        weapon = due.aim.weapon if due else getattr(previews.usual_weapon(world, character), "id", None)
        throw = throw.model_copy(update={"weapon": throw.weapon or weapon})
        named = [id for id in (throw.target or (due.aim.target if due else None),) if id]
    targets = [each for id in (due.targets if due else ()) or named if (each := world.find_creature(id))]
    move = world.content.find_move(due.move) if due else None
    needs = {"weapon": bool(due and due.aim.weapon)} if due is None or due.what == "strike" else {}
    asks = asks_for(world, Intent(character, throw.aim, move=move), needs)
    for paid in plan_due(world, character, throw, due).applied:
        asks += asks_for(world, Intent(character, throw.aim), needs_of((), paid.effect.cost))
    throw = throw.model_copy(update={**answered(asks), "target": targets[0].id if targets else None})
    plan, heals = plan_due(world, character, throw, due), bool(due and due.what == "heal")
    known = [each for each in targets if not heals and each.hp and (page.seat.gm or isinstance(each, Character))]
    return {
        "character": character,
        "due": due,
        "heals": heals,
        "throw": throw,
        "asks": asks,
        "plan": plan,
        "targets": targets,
        "likely": world.party() if heals else foes,
        "unlikely": foes if heals else world.party(),
        "tags": [tag for tag in plan.tags if tag not in (*gear.MELEE, *gear.RANGED)],
        "words": in_words(plan.pool),
        "spread": spread(plan.expression, 1 + plan.doubled),
        "drops": [
            (each, sum(chance for loss, chance in plan.odds_against(world, each).items() if loss >= each.hp))
            for each in known
        ],
        "real": by_hand(page),
    }


class FreeDice(Model):
    notation: str = "2d6"
    advantage: bool = False
    disadvantage: bool = False
    preparation: bool = False
    secret: bool = False


@sheet("dice", "play/dice.html")
def free_dice(page: Page) -> Shown:
    asked = said(page, FreeDice)
    shown = {"character": page.find_character, "asked": asked, "real": by_hand(page), "fault": "", "pool": None}
    if page.form and "notation" not in page.form:
        return shown | {"asked": asked.model_copy(update={"notation": ""}), "fault": "Say which dice, such as 2d6+1."}
    pool = Pool(
        base=asked.notation,
        advantage=advantage.from_fiction(asked.advantage),
        disadvantage=advantage.from_fiction(asked.disadvantage),
        prepared=asked.preparation,
    )
    try:
        expression = advantage.expression_of(pool)
    except dice.NotationError as error:
        return shown | {"fault": str(error)}
    return shown | {"pool": pool, "sides": expression.sides, "words": in_words(pool), "spread": spread(expression)}


@sheet("late-word", "play/late_word.html", who="gm")
def late_word(page: Page) -> Shown:
    """The GM's advantage or disadvantage on a roll of real dice, which takes one more of them."""
    rolled = amending.open_roll(page.world, page.number("entry"))
    if rolled is None:
        raise Illegal(amending.CLOSED)
    gives = "disadvantage" if page.args.get("gives") == "disadvantage" else "advantage"
    return {"rolled": rolled, "gives": gives, "whose": page.world.get(Character, rolled.holder).name}
