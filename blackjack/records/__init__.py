"""What a player has done: statistics, history and leaderboards."""
