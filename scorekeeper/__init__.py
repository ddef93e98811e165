"""A score keeper and dealer for the card game Oh Hell."""
