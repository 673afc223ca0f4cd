"""The game, a file per rule. Nothing here touches a clock, a disk, a network or a global random source."""
