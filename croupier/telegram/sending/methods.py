"""A page as a call to the Bot API."""

from pathlib import Path
from typing import Any

from aiogram.methods import SendAnimation, SendDocument, SendMessage, SendPhoto, TelegramMethod
from aiogram.types import (
    BufferedInputFile,
    FSInputFile,
    InlineKeyboardMarkup,
    LinkPreviewOptions,
    Message,
)

from croupier.telegram.views.rendering import RenderedMessage

SHIPPED_PICTURES = Path(__file__).parents[1] / "views/pictures"
ANIMATIONS = (".gif", ".mp4")
PHOTOS = (".png", ".jpg", ".jpeg")
NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


class Pictures:
    """Each game's result picture: the operator's or else ours, uploaded once."""

    def __init__(self, folder: Path | None) -> None:
        found = [*SHIPPED_PICTURES.iterdir(), *(folder.iterdir() if folder else ())]
        self._paths = {
            path.stem.lower(): path for path in found if path.suffix.lower() in ANIMATIONS + PHOTOS
        }
        self._file_ids: dict[str, str] = {}

    def __contains__(self, name: str | None) -> bool:
        return name in self._paths

    def call(self, name: str, **fields: Any) -> TelegramMethod[Message]:
        path = self._paths[name]
        file = self._file_ids.get(name) or FSInputFile(path)
        if path.suffix.lower() in ANIMATIONS:
            return SendAnimation(animation=file, **fields)
        return SendPhoto(photo=file, **fields)

    def remember(self, name: str, sent: Message) -> None:
        if media := sent.animation or (sent.photo and sent.photo[-1]):
            self._file_ids[name] = media.file_id

    def forget(self, name: str) -> None:
        self._file_ids.pop(name, None)


def send_call(page: RenderedMessage, pictures: Pictures, **where: Any) -> TelegramMethod[Message]:
    if not (page.picture in pictures or page.photo or page.document):
        return SendMessage(**text_fields(page), **where)
    fields = {"caption": page.text, "parse_mode": "HTML", "reply_markup": _keyboard(page), **where}
    if page.photo:
        return SendPhoto(photo=BufferedInputFile(page.photo.content, page.photo.name), **fields)
    if file := page.document:
        return SendDocument(document=BufferedInputFile(file.content, file.name), **fields)
    return pictures.call(page.picture or "", **fields)


def text_fields(page: RenderedMessage) -> dict[str, Any]:
    return {
        "text": page.text,
        "parse_mode": "HTML",
        "link_preview_options": NO_PREVIEW,
        "reply_markup": _keyboard(page),
    }


def _keyboard(page: RenderedMessage) -> InlineKeyboardMarkup | None:
    rows = [list(row) for row in page.buttons]
    return InlineKeyboardMarkup(inline_keyboard=rows) if rows else None
