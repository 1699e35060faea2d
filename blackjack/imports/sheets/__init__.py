"""Files of balances: reading them as other bots and spreadsheets save them, and writing our own."""
