"""What players can type and press. Each module is a `Feature`."""
