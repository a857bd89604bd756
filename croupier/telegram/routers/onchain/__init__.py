"""On-chain rounds in the chat."""
