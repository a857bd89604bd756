"""Pure rules and draws: no clock, no I/O."""
