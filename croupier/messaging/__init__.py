"""The outbox, which every other part writes its messages to."""
