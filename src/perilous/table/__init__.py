"""Commands, who may give them, the log, undo, and what each seat may see."""
