"""What must be named before some actions can be carried out, so that pages can ask and rules can refuse early."""

from collections.abc import Iterable

from perilous.content import effects
from perilous.content.effects import Action, Cost
from perilous.rules.state import Aim

Needs = dict[str, bool]
"""Fields of an `Aim`, each with whether it is required or only taken."""

_ASKS = {
    "target": "Say who it is aimed at.",
    "ally": "Say which ally.",
    "follower": "Say which hireling.",
    "spell": "Say which spell.",
    "debility": "Say which debility.",
    "stats": "Name the stats.",
    "goods": "Say which item.",
    "intent": "Say whether this is to aid or to interfere.",
    "text": "Give it a name.",
}


def joined(*several: Needs) -> Needs:
    found: Needs = {}
    for needs in several:
        for name, required in needs.items():
            found[name] = required or found.get(name, False)
    return found


def needs_of(actions: Iterable[Action], cost: Cost | None = None) -> Needs:
    return joined(*map(_of_action, actions), _of_cost(cost) if cost else {})


def _of_action(action: Action) -> Needs:
    needs: Needs = {}
    if action.target in ("target", "ally") and not isinstance(action, effects.Guard):
        # Damage and healing can be aimed later, when they are rolled.
        needs[action.target] = not isinstance(action, effects.Harm | effects.Heal)
    if "{spent}" in str(getattr(action, "amount", "")):
        needs["amount"] = False
    if "{target_hp}" in str(getattr(action, "amount", "")):
        needs["target"] = True
    match action:
        case effects.Last():
            needs |= {"target": needs.get("target", False)} if action.against else {}
            needs |= {"text": False} if action.named else {}
            needs |= {"stats": True} if any(each.stat in ("first", "second") for each in action.effects) else {}
        case effects.Ail():
            needs["debility"] = True
        case effects.Give(item=None):
            needs["goods"] = True
        case effects.Purchase(substitute=True):
            needs["text"] = False
        case effects.Summon():
            needs |= {"stats": True} if action.talent is not None else {}
        case effects.Store() if action.spell:
            needs["text"] = False
        case effects.Procedure(do="release"):
            needs["target"] = False
        case effects.Amend():
            needs["entry"] = False
        case effects.Fate(becomes="stable"):
            needs["text"] = False
        case effects.Procedure(do="aid"):
            needs |= {"target": True, "intent": True, "entry": False}
        case effects.Procedure(do="cast" | "forget"):
            needs["spell"] = True
        case effects.Procedure(do="discover"):
            needs["text"] = True
    return needs


def _of_cost(cost: Cost) -> Needs:
    asked = {"debility": cost.debility, "spell": cost.ongoing_spell, "item": cost.armor, "bond": cost.bond}
    needs = {name: name in ("debility", "spell") for name, wanted in asked.items() if wanted}
    return needs | ({"amount": False} if "{spent}" in (cost.hold or "") else {})


def missing(needs: Needs, aim: Aim) -> str | None:
    """The first thing that is required and was not named, as a request."""
    return next((_ASKS[name] for name, required in needs.items() if required and not getattr(aim, name)), None)
