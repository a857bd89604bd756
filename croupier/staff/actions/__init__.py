"""What staff can change. A page and its twin on the command line call the same function here.

Each takes `(tx, actor, ...)`, does its work in that transaction, and calls `audit_log.record` in
it too. It refuses with a `Problem`, which rolls both back.
"""
