"""Scenes that are prepared ahead."""

from perilous.rules import bestiary
from perilous.rules.state import Scene, SceneGroup
from perilous.web.pages.frame import Page, Shown, region, sheet

new_scene = sheet("new-scene", "foes/new_scene.html", who="gm")


@region("scenes", "foes/scenes.html", slots=["scene.foes"], order=15, who="gm")
def scenes(page: Page) -> Shown:
    """The Bestiary lists them all. Beside the foes in play, only those still to come are wanted."""
    every = "every" in page.args
    shown = sorted((each for each in page.world.all(Scene) if every or not each.played), key=lambda each: each.played)
    if not shown and not every:
        return None
    return {"scenes": [(scene, page.world.held(SceneGroup, scene)) for scene in shown], "every": every}


@sheet("prepare-scene", "foes/scene.html", who="gm")
def prepare(page: Page) -> Shown:
    scene = page.world.get(Scene, page.args.get("scene", ""))
    groups = page.world.held(SceneGroup, scene)
    return {"scene": scene, "groups": [(group, bestiary.stat_line(group.block)) for group in groups]}
