"""The verbs that set an installation up, and check it."""
