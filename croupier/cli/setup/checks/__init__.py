"""What `croupier doctor` checks, and `croupier init` as it goes. No check changes anything.

A check returns what it found, or raises a `Problem` that says how to mend it.
"""
