"""Pictures of cards, the table and charts: pure functions from plain values to image bytes."""
