"""A game is a list of recorded facts; everything else is computed from it.

`commands` are what people ask for, `decide` checks one and turns it into `facts`, `evolve` folds
facts into a `state`, and `timeline` keeps the list, with undo and redo.
"""
