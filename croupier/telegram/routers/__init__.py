"""What players can type and press. `root` includes the routers."""
