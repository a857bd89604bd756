"""What a process counts for Prometheus by itself."""

from prometheus_client import Counter, Histogram

TROUBLE = Counter("croupier_trouble", "Warnings and errors logged", ["level", "event"])
UPDATE_SECONDS = Histogram("croupier_update_seconds", "From an update's arrival to its answer")
