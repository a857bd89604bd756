"""The supervisor, and the servers that `croupier run` and `croupier demo` embed."""
