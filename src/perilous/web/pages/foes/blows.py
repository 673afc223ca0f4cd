"""Setting up a foe's attack or a hazard, with the odds for each target."""

from contextlib import suppress
from fractions import Fraction

from pydantic import BaseModel, ValidationError

from perilous.content.monsters import Attack
from perilous.content.words import Dice, Tag
from perilous.dice import Mode, NotationError
from perilous.errors import Illegal
from perilous.rules import damage, threat
from perilous.rules.advantage import mode_of
from perilous.rules.planning import Throw
from perilous.rules.state import Monster
from perilous.rules.world import Creature, World
from perilous.web.pages.frame import Page, Shown, sheet

HAZARDS = {"d4": "Bruises", "d6": "Draws blood", "d8": "Breaks bones", "d10": "Could kill"}


class Setup(BaseModel):
    """The form as it stands."""

    attack: int = 0
    attackers: tuple[str, ...] = ()
    hazard: Dice = "d6"
    tags: tuple[Tag, ...] = ()
    targets: tuple[str, ...] = ()
    advantage: bool = False
    disadvantage: bool = False

    def plan(self, world: World, foe: Monster | None, target: str | None) -> damage.DamagePlan:
        throw = Throw(target=target, advantage=self.advantage, disadvantage=self.disadvantage)
        if foe is None:
            return damage.plan_hazard(world, Attack(damage=self.hazard, tags=self.tags), throw)
        if not 0 <= self.attack < len(foe.attacks):
            raise Illegal(f"{foe.name} has no such attack.")
        others = [(each, each.attacks[0]) for each in _allies(world, foe) if each.id in self.attackers]
        return damage.plan_attack(world, [(foe, foe.attacks[self.attack]), *others], throw)


def _allies(world: World, foe: Monster) -> list[Monster]:
    return [each for each in world.all(Monster) if each.id != foe.id and each.attacks and not each.down]


@sheet("blow", "foes/blow.html", who="gm")
def blow(page: Page) -> Shown:
    """The attack of the argument `foe`, or without one a hazard."""
    world = page.world
    foe = world.get(Monster, page.args["foe"]) if "foe" in page.args else None
    setup = Setup(attack=page.number("attack"), targets=(page.args.get("target", ""),))
    with suppress(ValidationError):
        setup = Setup.model_validate(page.form) if page.form else setup
    party = world.party()
    foes = [each for each in world.all(Monster) if each.hp and each is not foe]
    everyone: list[Creature] = [*party, *foes]
    first = next((each.id for each in everyone if each.id in setup.targets), None)
    chances: dict[str, Fraction] = {}
    rolled, mode = None, Mode.NORMAL
    with suppress(NotationError):
        plan = setup.plan(world, foe, first)
        rolled, mode = plan.expression, mode_of(plan.pool)
        # One roll serves every target, and is planned against the first.
        chances = {
            each.id: threat.drop_chance(
                world, setup.plan(world, foe, first if each.id in setup.targets else each.id), each
            )
            for each in everyone
        }
    return {
        "foe": foe,
        "setup": setup,
        "allies": _allies(world, foe) if foe else [],
        "party": party,
        "foes": foes,
        "chances": chances,
        "rolled": rolled,
        "mode": mode,
        "aimed": first is not None,
        "hazards": HAZARDS,
    }
