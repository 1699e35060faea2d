"""/stats, /history and /leaderboard."""
