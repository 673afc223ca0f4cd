"""Scenes: groups of foes that are prepared ahead, and put in play when the party meets them."""

from typing import Annotated, Literal

from pydantic import Field

from perilous.content.words import Name, Prose
from perilous.errors import Illegal
from perilous.rules import foes
from perilous.rules.state import Scene, SceneGroup
from perilous.rules.state.foes import Headcount
from perilous.table.command import Command
from perilous.table.commands.foes import Described
from perilous.table.turn import Turn


class AddScene(Command):
    """Starts an empty scene, which only the GM sees."""

    gm_only = True
    type: Literal["add_scene"]
    name: Name
    text: Prose = ""
    """The GM's notes."""

    def run(self, turn: Turn) -> None:
        turn.created = turn.add(Scene(name=self.name, text=self.text)).id
        turn.confide(f"A scene is prepared: {self.name}.")


class EditScene(Command):
    """Changes a scene's name or notes."""

    gm_only = True
    type: Literal["edit_scene"]
    scene: str
    name: Name | None = None
    text: Prose | None = None

    def run(self, turn: Turn) -> None:
        scene = turn.see(Scene, self.scene)
        scene.name = self.name or scene.name
        scene.text = scene.text if self.text is None else self.text
        turn.confide(f"The scene {scene.name} is rewritten.")


class RemoveScene(Command):
    """Throws a scene away. Foes that it put in play stay."""

    gm_only = True
    type: Literal["remove_scene"]
    scene: str

    def run(self, turn: Turn) -> None:
        scene = turn.see(Scene, self.scene)
        turn.remove(scene, *turn.held(SceneGroup, scene))
        turn.confide(f"The scene {scene.name} is thrown away.")


class AddToScene(Command, Described):
    """Adds foes to a scene. `created` is their group, which more of the same monster will join."""

    gm_only = True
    type: Literal["add_to_scene"]
    scene: str
    count: Headcount = 1

    def run(self, turn: Turn) -> None:
        scene, block = turn.see(Scene, self.scene), self.block(turn)
        if group := next((each for each in turn.held(SceneGroup, scene) if each.block == block), None):
            group.count += self.count
        else:
            group = turn.add(SceneGroup(holder=scene.id, block=block, count=self.count))
        turn.created = group.id
        turn.confide(f"The scene {scene.name} has {block.name} ×{group.count}.")


class SetSceneGroup(Command):
    """Changes how many of one monster a scene has. 0 takes the group out."""

    gm_only = True
    type: Literal["set_scene_group"]
    group: str
    count: Annotated[int, Field(ge=0, le=50)]

    def run(self, turn: Turn) -> None:
        group = turn.see(SceneGroup, self.group)
        scene = turn.see(Scene, group.holder)
        if self.count:
            group.count = self.count
        else:
            turn.remove(group)
        turn.confide(f"The scene {scene.name} has {group.block.name} ×{self.count}.")


class PlayScene(Command):
    """Puts all of a scene's foes in play. The scene is kept, and can be played again."""

    gm_only = True
    type: Literal["play_scene"]
    scene: str
    revealed: bool = False

    def run(self, turn: Turn) -> None:
        scene = turn.see(Scene, self.scene)
        groups = turn.held(SceneGroup, scene)
        if not groups:
            raise Illegal(f"The scene {scene.name} has no foes yet. Add some from the bestiary.")
        added = [foe for group in groups for foe in foes.put_in_play(turn, group.block, group.count)]
        for foe in added:
            foe.scene = scene.id
        scene.played = True
        turn.confide(f"The scene {scene.name} begins.")
        foes.announce(turn, added, revealed=self.revealed)
