"""Assets, and amounts as they are typed and shown."""
