"""Telegram's HTML, entities and keyboards, with the limits that it puts on them."""

import json
import re
from collections.abc import Iterator

from croupier.demo.telegram.wire import ApiError, Json, bad_request

MAX_TEXT = 4096
MAX_ENTITIES = 100
_MAX_RAW_BYTES = 32768
_MAX_BUTTONS = 100
_MAX_MARKUP_BYTES = 10_000

_TAGS = {
    **dict.fromkeys(["b", "strong"], "bold"),
    **dict.fromkeys(["i", "em"], "italic"),
    **dict.fromkeys(["u", "ins"], "underline"),
    **dict.fromkeys(["s", "strike", "del"], "strikethrough"),
    **dict.fromkeys(["span", "tg-spoiler"], "spoiler"),
    "a": "text_link",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "tg-emoji": "custom_emoji",
    "tg-time": "date_time",
}
_TAG = re.compile(r"""<(/?)([^\s>]*)((?:"[^"]*"|'[^']*'|[^>])*)(>?)""")
_ATTRIBUTE = re.compile(r"""([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
_ESCAPE = re.compile(r"&(?:(lt|gt|amp|quot)|#(\d{1,6})|#x([\da-fA-F]{1,5}))(?:;|\b)")
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_TYPED = re.compile(r"(?<![\w/@<>])(?:(/\w{1,64}(?:@\w+)?)(?![\w/])|@\w{3,32})", re.ASCII)
_BARE_HOST = re.compile(r"https?://[\w-]+([:/#?]|$)")
_ACTIONS = ("callback_data", "url", "copy_text", "disabled")


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def entity_at(text: str, start: int, end: int, **fields: object) -> Json:
    return {"offset": utf16_length(text[:start]), "length": utf16_length(text[start:end]), **fields}


def typed_entities(text: str) -> Iterator[Json]:
    """The commands and @names that Telegram finds by itself."""
    for found in _TYPED.finditer(text):
        yield entity_at(text, *found.span(), type="bot_command" if found[1] else "mention")


def parse(source: str, parse_mode: str | None) -> tuple[str, list[Json]]:
    """The plain text and its entities, outermost first."""
    if len(source.encode()) > _MAX_RAW_BYTES:
        raise bad_request("text is too long")
    if not parse_mode:
        return source.strip(), []
    if parse_mode.lower() != "html":
        raise bad_request("unsupported parse_mode")
    return _parse_html(source.strip())


def _parse_html(source: str) -> tuple[str, list[Json]]:
    text, position = "", 0
    entities: list[Json] = []
    unclosed: list[tuple[str, Json]] = []
    for tag in _TAG.finditer(source):
        text += _unescape(source[position : tag.start()])
        position = tag.end()
        name = tag[2].lower()
        if not tag[4]:
            raise _unparsable(f"Unclosed {'end' if tag[1] else 'start'} tag", tag)
        if not tag[1]:
            entities.append({**_entity(name, tag), "offset": utf16_length(text)})
            unclosed.append((name, entities[-1]))
            continue
        if not unclosed:
            raise _unparsable("Unexpected end tag", tag)
        expected, entity = unclosed.pop()
        if name and name != expected:
            raise _unparsable(
                "Unmatched end tag", tag, f', expected "</{expected}>", found "</{name}>"'
            )
        entity["length"] = utf16_length(text) - entity["offset"]
    if unclosed:
        raise bad_request(
            "can't parse entities: "
            f'Can\'t find end tag corresponding to start tag "{unclosed[-1][0]}"'
        )
    return text + _unescape(source[position:]), [each for each in entities if each["length"]]


def _entity(name: str, tag: re.Match[str]) -> Json:
    if name not in _TAGS:
        raise _unparsable(f'Unsupported start tag "{name}"', tag)
    attributes = {key: _unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(tag[3])}
    if name == "span" and attributes.get("class") != "tg-spoiler":
        raise _unparsable('Tag "span" must have class "tg-spoiler"', tag)
    if name == "a":
        url = attributes.get("href", "")
        if user := re.fullmatch(r"tg://user\?id=(\d+)", url):
            person = {"id": int(user[1]), "is_bot": False, "first_name": ""}
            return {"type": "text_mention", "user": person}
        return {"type": "text_link", "url": url}
    if name == "tg-time":
        unix, style = attributes.get("unix", ""), attributes.get("format", "")
        if not unix.isdecimal() or not re.fullmatch(r"r|[wdDtT]*", style):
            raise _unparsable("Invalid date format used", tag)
        return {"type": "date_time", "unix_time": int(unix), "date_time_format": style}
    if name == "blockquote" and "expandable" in attributes:
        return {"type": "expandable_blockquote"}
    return {"type": _TAGS[name]}


def _unescape(text: str) -> str:
    return _ESCAPE.sub(
        lambda it: _NAMED[it[1]] if it[1] else chr(int(it[2]) if it[2] else int(it[3], 16)), text
    )


def _unparsable(problem: str, tag: re.Match[str], detail: str = "") -> ApiError:
    offset = len(tag.string[: tag.start()].encode())
    return bad_request(f"can't parse entities: {problem} at byte offset {offset}{detail}")


def checked_keyboard(markup: Json | None) -> list[list[Json]]:
    rows = [row for row in (markup or {}).get("inline_keyboard", []) if row]
    buttons = [button for row in rows for button in row]
    if (
        len(buttons) > _MAX_BUTTONS
        or len(json.dumps(rows, ensure_ascii=False).encode()) > _MAX_MARKUP_BYTES
    ):
        raise bad_request("reply markup is too long")
    for button in buttons:
        if not any(action in button for action in _ACTIONS):
            raise bad_request(
                "can't parse inline keyboard button: "
                "Text buttons are unallowed in the inline keyboard"
            )
        if "callback_data" in button and not 1 <= len(button["callback_data"].encode()) <= 64:
            raise bad_request("BUTTON_DATA_INVALID")
        if "copy_text" in button and not 1 <= len(button["copy_text"]["text"]) <= 256:
            raise bad_request("BUTTON_COPY_TEXT_INVALID")
        if "url" in button and not button["url"].startswith(("http://", "https://", "tg://")):
            raise bad_request("BUTTON_URL_INVALID")
        if _BARE_HOST.match(url := button.get("url", "")):
            raise bad_request(f"inline keyboard button URL '{url}' is invalid: Wrong HTTP URL")
    return rows
