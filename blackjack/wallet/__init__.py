"""What every game needs: the caller, their chips and bets, settling a round, and proving its deal."""
