"""The real bot, as its own process, while Discord, the database or the machine fails.

`--fault-seed N` changes the players' choices and the faults' timing. The cards stay random, as in real play.
`--long` repeats each storm's fault many more times, and adds the cases that mostly wait.
"""
