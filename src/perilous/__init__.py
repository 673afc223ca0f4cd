"""A revised Dungeon World: the rules keep their own books while people tell the story."""
