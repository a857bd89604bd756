"""Target in the chat: its private set-up, its launch and its guesses."""
