"""/table and /tournament, with the display and the clock that keep a table's message true."""
