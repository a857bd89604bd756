"""The message that leads a player from a proof to the checker."""

from aiogram.types import InlineKeyboardButton

from croupier import checker
from croupier.telegram.views.rendering import File, RenderContext, RenderedMessage


def checker_message(ctx: RenderContext, name: str, proof: bytes) -> RenderedMessage:
    """A link if the proof fits one, and otherwise the page as a file with the proof inside."""
    tr = ctx.tr
    file = File(f"{name}.html", checker.page_with(proof))
    as_file = RenderedMessage(tr("checker.file", name=name), document=file)
    if link := checker.link_to(ctx.settings.checker_url, proof):
        link_button = InlineKeyboardButton(
            text=tr.plain("button.open_checker"), url=link, style="primary"
        )
        return RenderedMessage(tr("checker.link", name=name), [[link_button]], without_link=as_file)
    return as_file
