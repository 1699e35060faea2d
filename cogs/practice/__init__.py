"""Hint, Review, /strategy, /train and /challenge."""
