"""The rules of Oh Hell and its house variants, as values and pure functions."""
