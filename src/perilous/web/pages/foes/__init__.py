"""Foes in the Scene, the Bestiary, prepared scenes and treasure."""
