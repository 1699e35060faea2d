"""Cards, shuffle, rules and rounds: pure and immutable."""
