"""The actions that write on a sheet: hold, lasting effects, XP, rations and gear."""

from perilous.content import effects
from perilous.content.effects import AnyStanding, Edge
from perilous.errors import Illegal
from perilous.rules import amending, casting, gear, hirelings, lasting, load, places, rest, servants, trade
from perilous.rules.actions import Doing, characters, perform, targets
from perilous.rules.play import Play
from perilous.rules.state import Bond, Character, Item, Lasting
from perilous.rules.wording import listed, name
from perilous.rules.world import Creature


@perform.register
def _hold(action: effects.Hold, play: Play, doing: Doing) -> None:
    rolled = doing.move.id if doing.move and doing.move.roll and not doing.move.casts else None
    source = action.move or rolled or doing.origin.id
    for character in characters(play, doing, action):
        held = doing.number(play, action.amount) + (character.hold.get(source, 0) if action.adds else 0)
        lasting.set_hold(play, character, source, held)
        word = lasting.hold_name(play, source).lower()
        play.say(f"{character.name} holds {held}." if word == "hold" else f"{character.name} has {held} {word}.")


@perform.register
def _last(action: effects.Last, play: Play, doing: Doing) -> None:
    label = action.label or doing.origin.name
    if action.named and doing.aim.text:
        label = f"{label}: {doing.aim.text}"
    ongoing = casting.ongoing_for(play, doing) if "spell" in action.until else None
    holders = targets(play, doing, action)
    for holder in holders:
        given = Lasting(
            holder=holder.id,
            source=doing.origin.id,
            move=doing.move.id if doing.move else None,
            label=label,
            effects=tuple(_settled(play, doing, effect) for effect in action.effects),
            next=action.next,
            until=action.until,
            against=action.against,
            foe=doing.aim.target if action.against else None,
            spell=ongoing.id if ongoing else None,
        )
        _warn_if_free(play, holder, given)
        if action.mutual:
            lasting.bestow(play, given.model_copy(update={"holder": doing.actor.id, "partner": holder.id}))
            given.partner = doing.actor.id
        lasting.bestow(play, given, stacks=action.stacks)
    if holders:
        edges = [effect.do for effect in action.effects if isinstance(effect, Edge)]
        once = ", once" if action.next else ""
        gives = f" ({edges[0]}{once})" if len(edges) == 1 else ""
        who, have = listed(name(each, opening=True) for each in holders), "has" if len(holders) == 1 else "have"
        play.say(f"{who} now {have} “{label}”{gives}.")


def _warn_if_free(play: Play, holder: Creature, given: Lasting) -> None:
    """Disadvantage does not stack, so a second one on every move is no price at all."""
    if isinstance(holder, Character) and _hinders_everything(given):
        others = [each for each in play.held(Lasting, holder) if each.source != given.source]
        if load.burdens(play, holder) or any(map(_hinders_everything, others)):
            play.say(f"{holder.name} already has disadvantage on every move, so for now this costs nothing more.")


def _hinders_everything(given: Lasting) -> bool:
    plain = Edge(do="disadvantage").model_dump()
    return not (given.next or given.against) and any(effect.model_dump() == plain for effect in given.effects)


def _settled(play: Play, doing: Doing, effect: AnyStanding) -> AnyStanding:
    """Amounts and stats are fixed as the effect is given, by whoever gives it."""
    if isinstance(amount := getattr(effect, "amount", None), str):
        effect = effect.model_copy(update={"amount": doing.amount(play, amount)})
    if effect.stat in ("first", "second"):
        index, stats = int(effect.stat == "second"), doing.aim.stats
        if len(set(stats)) <= index:
            raise Illegal("Name two different stats.")
        effect = effect.model_copy(update={"stat": stats[index]})
    return effect


@perform.register
def _end(action: effects.End, play: Play, doing: Doing) -> None:
    for holder in targets(play, doing, action):
        lasting.end_source(play, holder, action.move or doing.origin.id)


@perform.register
def _gain(action: effects.Gain, play: Play, doing: Doing) -> None:
    gainers = characters(play, doing, action)
    if action.do == "rations" and action.amount < 0:
        rest.feed(play, gainers, -action.amount, doing.move)
        return
    for character in gainers:
        if action.do == "xp":
            character.xp = max(0, character.xp + action.amount)
            play.say(f"{character.name} marks {action.amount} XP for {doing.origin.name}.")
        elif action.do == "preparation":
            character.preparation = max(0, character.preparation + action.amount)
            play.say(f"{character.name} has {character.preparation} Preparation.")
        elif rest.eats(play, character, doing.move):
            gear.add_rations(play, character, action.amount)
            play.say(f"{character.name} has {gear.rations(play, character)} rations.")


@perform.register
def _give(action: effects.Give, play: Play, doing: Doing) -> None:
    goods = play.content.items[action.item or doing.aim.goods or ""]
    if action.tagged and action.tagged not in (*goods.tags, goods.kind):
        raise Illegal(f"{doing.origin.name} cannot make {goods.name}.")
    for character in characters(play, doing, action):
        if action.only_one:
            play.remove(*(item for item in play.held(Item, character) if item.source == goods.id))
        trade.deliver(play, character, trade.Lot(goods, action.quantity), paid="common")
        play.say(f"{character.name} gains {goods.name}{f' ×{action.quantity}' if action.quantity > 1 else ''}.")


@perform.register
def _alter(action: effects.Alter, play: Play, doing: Doing) -> None:
    for item in play.held(Item, doing.actor):
        if item.source == action.item:
            tags = list(item.tags)
            for tag in action.without:
                if tag in tags:
                    tags.remove(tag)
            item.name, item.tags = action.name or item.name, (*tags, *action.tags)
            item.weight = max(0, item.weight + action.weight)
            if action.uses:
                gear.add_uses(item, doing.number(play, action.uses))


@perform.register
def _procedure(action: effects.Procedure, play: Play, doing: Doing) -> None:
    match action.do:
        case "aid":
            amending.aid(play, doing)
        case "cast":
            casting.cast(play, doing)
        case "forget":
            casting.forget(play, doing)
        case "release":
            casting.release(play, doing)
        case "estrange":
            for other in characters(play, doing, action):
                pair = {doing.actor.id, other.id}
                play.remove(*(bond for bond in play.all(Bond) if {bond.holder, bond.target} == pair))
        case "discover":
            play.say(f"{places.discover(play, doing.aim.text).name} is now on the map.")
        case "hire":
            hirelings.hire(play, doing.actor, hirelings.applicant(play, doing.actor, hirelings.size_here(play)))
        case "strain":
            hirelings.strain(play, doing.origin.hireling, doing.origin.id)


@perform.register
def _purchase(action: effects.Purchase, play: Play, doing: Doing) -> None:
    goods = play.content.items.find(doing.aim.goods)
    if goods is None or trade.dearest(play, trade.Lot(goods)) in (None, "priceless"):
        play.say("The GM names the price, and hands it over.")
        return
    if action.substitute:
        goods = goods.model_copy(update={"name": (doing.aim.text or f"Something like {goods.name}")[:120]})
    trade.buy(play, doing.actor, [trade.Lot(goods, doing.aim.amount or 1)], more=action.more)


@perform.register
def _summon(action: effects.Summon, play: Play, doing: Doing) -> None:
    servants.summon(play, doing, action, casting.ongoing_for(play, doing))
