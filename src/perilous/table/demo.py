"""The Drowned Choir: a short adventure, played up to the middle of a fight through the ordinary commands."""

from random import Random, SystemRandom
from typing import Any

from perilous.table.commands import read
from perilous.table.commands.seats import Join
from perilous.table.table import GM, Table


class _Evening:
    def __init__(self) -> None:
        self.table = Table(rng=Random(26))
        self.table.apply(self.table.opening("The Drowned Choir"))

    def do(self, type: str, by: str = GM, **fields: Any) -> str:
        """Returns what was created, if anything."""
        decision = self.table.decide(by, read({"type": type, **fields}))
        self.table.apply(decision)
        return decision.entry.gm.created or ""

    @property
    def last(self) -> int:
        return self.table.log[-1].id

    def hero(self, name: str, playbook: str, move: str, score: str, **fields: Any) -> str:
        joined = self.table.decide(GM, Join(name=f"{name}’s player"))
        self.table.apply(joined)
        hero = self.do("create_character", joined.entry.gm.created or GM, name=name, playbook=playbook, **fields)
        self.do("edit_character", character=hero, xp=12)
        self.do("level_up", character=hero, score=score, move=move)
        return hero


def demo_table() -> Table:
    evening = _Evening()
    party = _gather(evening)
    _prepare(evening)
    _play(evening, *party)
    evening.table.rng = SystemRandom()
    return evening.table


def _gather(evening: _Evening) -> tuple[str, str, str, str]:
    do = evening.do
    fen = {"name": "Fen folk", "moves": ["Find dry ground", "Hold my breath for an age"]}
    mara = evening.hero("Mara", "fighter", "fighter/merciless", "con", look="Steady eyes, a war braid")
    finch = evening.hero("Finch", "thief", "thief/cheap-shot", "int", heritage=fen, gear={"ranged": ["bow"]})
    odo = evening.hero("Odo", "wizard", "wizard/fount-of-knowledge", "int", look="Singed eyebrows")
    ysolde = evening.hero("Ysolde", "cleric", "cleric/invigorate", "wis", look="Salt-stiff vestments")
    do("make_picks", character=odo, picks={"wizard/spellbook#spells": _ODOS_BOOK})
    do("prepare_spells", character=odo, spells=_ODOS_BOOK[:3])
    for character, target, bond, flag in (
        (mara, odo, "I promised Odo’s mother that he would come home.", "Proud: doubt my strength"),
        (finch, mara, "Mara pulled me out of the marsh, and asked no questions.", "Greedy: offer me a shortcut"),
        (odo, ysolde, "Ysolde’s god answers her. I mean to find out how.", "Vain: ask my opinion"),
        (ysolde, finch, "Finch stole my prayer book, and read it.", "Trusting: tell me a sad story"),
    ):
        do("add_bond", character=character, target=target, text=bond)
        do("add_flag", character=character, text=flag)
    do("add_treasure", character=finch, value="valuable", name="A bishop’s ring", weight=0)
    do("add_treasure", character=ysolde, value="shiny", quantity=3)
    do("use_move", character=finch, move="bolster", options=["week"])
    return mara, finch, odo, ysolde


_ODOS_BOOK = ["wizard/magic-missile", "wizard/detect-magic", "wizard/invisibility", "wizard/charm-person"]


def _prepare(evening: _Evening) -> None:
    do = evening.do
    front = do(
        "add_front",
        name="The Drowned Choir",
        text="Sixty years ago the marsh took the abbey at evensong. Its choir never finished the hymn.",
        stakes=["Will the ferryman’s daughter be saved, or sing?", "What did Harrow do on the night of the flood?"],
        cast=["Precentor Ambry, who still keeps time", "Old Teague, the ferryman"],
    )
    choir = do(
        "add_danger",
        front=front,
        name="The choir below",
        impulse="To finish the hymn",
        portents=[
            "Bells ring under the marsh",
            "The ferry stops coming",
            "The causeway sinks",
            "Children walk in their sleep",
        ],
        doom="All Harrow joins the choir",
    )
    for _ in range(2):
        do("tick_portent", danger=choir)
    harrow = do(
        "add_steading",
        name="Harrow",
        size="town",
        known=True,
        text="Eel smoke, salt pans, and shutters closed against the east.",
        secrets="The town opened the sluices that drowned the abbey.",
    )
    do("move_party", place=harrow)
    do("add_person", name="Old Teague", text="The ferryman.", instinct="To get his daughter back", known=True)
    do(
        "add_note",
        title="The job",
        shared=True,
        text="Find Teague’s daughter, Linnet, who walked into the marsh singing.",
    )
    do(
        "add_note",
        title="The way out",
        text="Anyone who sings the **last verse** ends the hymn. It is cut into the bell.",
    )
    belfry = do("add_scene", name="Inside the belfry", text="Linnet stands waist-deep in the second row.")
    do("add_to_scene", scene=belfry, name="Precentor Ambry", hp=16, armor=1, damage="d10", instinct="To keep time")
    do("add_to_scene", scene=belfry, monster="will-o-wisp", count=2)


def _play(evening: _Evening, mara: str, finch: str, odo: str, ysolde: str) -> None:
    do = evening.do
    do("start_session")
    do("journey", leader=ysolde, days=2, destination="The Sunken Abbey", dice=[2, 4])
    road = evening.last
    do("choose", entry=road, options=["discovery"], text="Heron’s Causeway")
    do("choose", entry=road, options=["followed"])
    do("edit_character", character=finch, debilities=["tired"])
    do("roll_move", character=odo, move="discern-realities", dice=[4, 3])
    do("choose", entry=evening.last, options=["threat"])
    hulk = do(
        "add_monster",
        name="The Bell-Bearer",
        hp=20,
        armor=1,
        attacks=[{"name": "Swung bell", "damage": "d10+1", "tags": ["forceful", "reach"]}],
        tags=["solitary", "large"],
        instinct="To drag the living under",
        moves=["Heave up out of the mud", "Toll once, and stop every heart for a beat"],
        revealed=True,
    )
    chorister: dict[str, Any] = {
        "name": "Chorister",
        "hp": 3,
        "armor": 0,
        "damage": "d6",
        "instinct": "To teach you the words",
    }
    do("add_monster", count=2, revealed=True, **chorister)
    do("add_monster", **chorister)
    do("roll_move", character=mara, move="hack-and-slash", target=hulk, dice=[4, 3])
    do("roll_damage", character=mara, entry=evening.last, dice=[5, 2])
    do("roll_damage", monster=hulk, target=mara, dice=[7])
