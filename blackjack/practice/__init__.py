"""Getting better: hints, reviews, the trainer and the daily challenge."""
