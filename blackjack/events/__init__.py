"""Events: a contest for a whole server, which each member plays alone, whenever they have time."""
