"""The definitions that a table adds to the core."""

from perilous.content.pack import Content, Pack
from perilous.rules.play import Play
from perilous.rules.state import Homebrew


def define(play: Play, pack: Pack) -> Homebrew:
    """Lays a pack on top of the table's others. The rest of this action already plays with it."""
    play.content = Content(*play.content.packs, pack)
    return play.add(Homebrew(pack=pack))
