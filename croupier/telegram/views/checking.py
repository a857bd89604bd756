"""The message that leads a player from a proof to the checker."""

from croupier import checker
from croupier.telegram.views.rendering import Button, Draft, File, Page


def checker_message(draft: Draft, name: str, proof: bytes) -> Page:
    """A link if the proof fits one, and otherwise the page as a file with the proof inside."""
    words = draft.words
    file = File(f"{name}.html", checker.page_with(proof))
    as_file = Page(words("checker.file", name=name), document=file)
    if link := checker.link_to(draft.settings.checker_url, proof):
        button = Button(words.plain("button.open_checker"), url=link, style="primary")
        return Page(words("checker.link", name=name), [[button]], without_link=as_file)
    return as_file
