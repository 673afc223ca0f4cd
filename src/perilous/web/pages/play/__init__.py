"""A character in play: their vitals, moves and own sheet, the sheets that roll, and the log."""
