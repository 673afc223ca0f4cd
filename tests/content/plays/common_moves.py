from support.plays import FULL, MISS, Plays

play = Plays()


@play("hack-and-slash")
def _(game):
    hero, foe = game.hero(), game.foe(armor=1)
    roll = game.roll(hero, "hack-and-slash", [4, 4], target=foe)
    game.choose(roll, "press")
    game.damage(hero, [7, 3], roll)
    assert game.lost(foe) == 9


@play("volley")
def _(game):
    hero = game.hero()
    roll = game.roll(hero, "volley", [3, 3])
    game.choose(roll, "weak_shot")
    assert game.damage(hero, [9, 2], roll) == 2


@play("defy-danger")
def _(game):
    hero = game.hero()
    assert [game.roll(hero, "defy-danger", [4, 4], stat=stat).roll.total for stat in ("str", "cha")] == [10, 7]


@play("defend")
def _(game):
    hero, ally = game.hero(), game.hero("Brandt")
    game.roll(hero, "defend", FULL)
    game.hurt(ally, 7)
    game.use(hero, "defend", "halve")
    assert (game.lost(ally), game[hero].hold) == (4, {"defend": 2})


@play("spout-lore", "parley")
def _(game, id):
    roll = game.roll(game.hero(), id, [5, 5]).roll
    assert (roll.adds, roll.outcome) == {"spout-lore": ("INT", "full"), "parley": ("CHA", "partial")}[id]


@play("discern-realities")
def _(game):
    hero = game.hero()
    game.choose(game.roll(hero, "discern-realities", FULL), "past", "threat", "use")
    assert game.mode(hero, using=["discern-realities"]) == "advantage"


@play("aid-or-interfere")
def _(game):
    hero, ally = game.hero(), game.hero("Brandt")
    game.roll(hero, "aid-or-interfere", FULL, target=ally, intent="interfere")
    assert [game.mode(ally), game.mode(ally)] == ["disadvantage", "normal"]


@play("last-breath")
def _(game):
    hero = game.hero()
    game.edit(hero, hp=0)
    game.choose(game.roll(hero, "last-breath", [4, 4]), "refuse")
    assert game[hero].fate == "dead"


@play("make-camp")
def _(game):
    hero = game.hero()
    game.edit(hero, hp=1)
    game.do("make_camp")
    assert game[hero].hp == 1 + 12


@play("take-watch")
def _(game):
    hero, ally = game.hero(), game.hero("Brandt")
    game.roll(hero, "take-watch", FULL)
    assert game.mode(ally) == "advantage"


@play("undertake-a-perilous-journey")
def _(game):
    hero = game.hero()
    game.item(hero, "Biscuit", "ration", "5 uses")
    game.choose(game.do("journey", leader=hero, days=3, destination="The coast", dice=FULL), "provisions")
    assert game[hero].rations == 3


@play("level-up")
def _(game):
    hero = game.hero()
    game.edit(hero, xp=9)
    game.do("level_up", character=hero, score="con", move="fighter/merciless")
    assert (game[hero].level, game[hero].xp, game[hero].max_hp) == (2, 1, 24)


@play("end-of-session")
def _(game):
    hero = game.hero()
    game.do("start_session")
    game.do("end_session", drives=[hero], learned=True)
    assert game[hero].xp == 2


@play("carouse")
def _(game):
    hero = game.hero()
    game.do("add_treasure", character=hero, value="valuable", quantity=2)
    assert (game.mode(hero, "carouse", using=["carouse"]), game[hero].treasure) == ("advantage", [])


@play("supply")
def _(game):
    hero = game.hero()
    game.do("add_treasure", character=hero, value="shiny", quantity=3)
    game.choose(game.roll(hero, "supply", [4, 4], goods="shield"), "pay_more")
    assert ([item.name for item in game[hero].items], game[hero].wealth["shiny"]) == (["Shield"], 1)


@play("recover")
def _(game):
    hero = game.hero()
    game.edit(hero, hp=1, debilities=["weak", "sick"])
    game.do("recover", character=hero, days=3)
    assert (game.lost(hero), game[hero].debilities) == (0, ("sick",))


@play("recruit")
def _(game):
    hero = game.hero()
    game.choose(game.roll(hero, "recruit", MISS), "turn_away")
    assert game.mode(hero, "recruit") == "disadvantage"


@play("order-hirelings")
def _(game):
    hero = game.hero()
    hireling = game.do("hire", character=hero, skills={"warrior": 1}, loyalty=2).created
    assert game.roll(hero, "order-hirelings", [4, 4], follower=hireling).roll.total == 10


@play("outstanding-warrants")
def _(game):
    game.roll(hero := game.hero(), "outstanding-warrants", [4, 4])
    assert game.offered(hero) == [["warrant", "bounty", "friend"]]


@play("bolster")
def _(game):
    game.use(hero := game.hero(), "bolster", options=["month"])
    assert game[hero].preparation == 3
