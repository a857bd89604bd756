"""The verbs for support staff."""
