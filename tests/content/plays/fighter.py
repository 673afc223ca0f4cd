from support.plays import Plays

play = Plays()


@play("fighter/iron-hide", "fighter/steel-hide")
def _(game, id):
    assert game[game.having(id)].armor == {"fighter/iron-hide": 1, "fighter/steel-hide": 2}[id]
