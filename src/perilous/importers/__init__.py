"""Other tools' files. Each reader fills the models of `classic`, and one conversion takes those to the revised game."""
