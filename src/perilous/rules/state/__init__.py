"""Everything that a table stores, an entity a row."""

from perilous.rules.state.campaign import CAMPAIGN, Campaign, Homebrew, Seat, Settings
from perilous.rules.state.characters import (
    Bond,
    Character,
    Flag,
    FlagHit,
    Lasting,
    OngoingSpell,
    OwnBackground,
    OwnDrive,
    OwnHeritage,
)
from perilous.rules.state.checklist import CHECKLIST, Checklist
from perilous.rules.state.entity import KINDS, Change, Entity, Fleeting, Held, State, revive
from perilous.rules.state.foes import Find, Monster, SavedMonster, Scene, SceneGroup
from perilous.rules.state.followers import Follower
from perilous.rules.state.fronts import Danger, Front
from perilous.rules.state.items import Item, Stash, Visit
from perilous.rules.state.notes import Note, Person, Picture
from perilous.rules.state.places import Place, Route, Steading
from perilous.rules.state.rolls import Aim, Blow, Choice, Due, Mending, OpenRoll, Pool, Roll
from perilous.rules.state.tabletalk import PAUSE, Boundary, Call, Pause
