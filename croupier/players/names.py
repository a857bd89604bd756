"""Names that can be seen, that leave their line alone, and that can be told apart."""

import re
import unicodedata
from itertools import groupby

# Unicode counts these as letters, symbols or marks, but they are drawn as nothing.
BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffc\U0001d159"
# Emoji, flags, Persian and the scripts of India need these, though they are invisible.
JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
# More than any script puts on one letter. A taller pile covers the lines around it.
MOST_MARKS = 4
LOOKALIKES = str.maketrans(
    "авекмнорстухѕіјԁԛԝһαβεζηικμνορτυχıɡi1|0", "abekmhopctyxsljdqwhabezhlkmnoptyxlglllo"
)


def readable(text: str) -> str:
    """On one line, without what is invisible or changes the direction of writing."""
    kept = "".join(filter(_is_harmless, " ".join(text.split())))
    runs = ("".join(run)[: MOST_MARKS if marks else None] for marks, run in groupby(kept, _is_mark))
    return " ".join(word for word in "".join(runs).split() if any(map(_is_drawn, word)))


def stand_in_for(user_id: int) -> str:
    return f"Player {user_id % 10_000:04}"


def clean_name(name: str, user_id: int) -> str:
    return readable(name) or stand_in_for(user_id)


def look_of(name: str) -> str:
    """Equal for names that a reader could take for each other."""
    letters = filter(_is_drawn, unicodedata.normalize("NFKD", name).casefold())
    # Namesakes are shown with such a number, which anybody could also type into their name.
    return re.sub(r"(#\d+)+$", "", "".join(letters)).translate(LOOKALIKES)


def is_right_to_left(name: str) -> bool:
    return any(unicodedata.bidirectional(each) in ("R", "AL") for each in name)


def _is_harmless(character: str) -> bool:
    is_control = unicodedata.category(character) in ("Cc", "Cf", "Cs")
    return bool(JOINERS.match(character)) or not (is_control or character in BLANKS)


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Me")


def _is_drawn(character: str) -> bool:
    """An emoji that is newer than Python's tables counts, as unassigned."""
    category = unicodedata.category(character)
    return category[0] in "LNPS" or category == "Co" or "\U0001f000" <= character <= "\U0001faff"
