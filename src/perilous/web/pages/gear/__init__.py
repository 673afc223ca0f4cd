"""Gear, treasure, stashes, followers and the shop."""
