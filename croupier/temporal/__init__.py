"""The Temporal client, search attributes, and signals that wait to be sent."""
