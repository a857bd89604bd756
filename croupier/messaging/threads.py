"""Where in a group something happens, which rows and routes hold as one number, `topic`.

Above zero it is a forum's topic. Below zero it is a thread, such as a channel post's comments.
A thread decides only where messages go: for every rule it is part of the main chat.
"""


def thread_under(message_id: int) -> int:
    return -message_id


def forum_topic(topic: int | None) -> int | None:
    return topic if topic and topic > 0 else None


def thread_start(topic: int | None) -> int | None:
    """A message gets into a thread by replying to this one."""
    return -topic if topic and topic < 0 else None
