"""The contracts' rules in Python, to follow a round from its events and to check it."""
