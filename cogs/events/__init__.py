"""/event, /casino event, and the buttons of an event and of its runs."""
