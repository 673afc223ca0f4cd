"""The game, a file per rule. Nothing here touches a clock, a disk, a network or a global random source.

The frame     state/ is what is stored, `world` reads it, `play` changes a draft of it, and `wording` tells of it
Effects       sources, situation (standing effects); actions, bookkeeping, needs, costs, abilities, lasting
A move        planning, rolling, advantage, preparation, choices, amending, openings, calls
Harm          dues, damage, blows, armor, healing, health, threat
A character   creation, surprise, stats, levels, picks, heritage, bonds, spellbook, casting
Gear          gear, load, stashes, wealth, trade, treasure, followers, hirelings, servants
The world     sessions, rest, journey, places, steadings, fronts, foes, bestiary, prompts
Content       homebrew, writing, lookup
"""

# These register the actions with `actions.perform`, and import the files that register the rest.
from perilous.rules import bookkeeping, dues

__all__ = ["bookkeeping", "dues"]
