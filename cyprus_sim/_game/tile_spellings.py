"""Tiles as people say them and as other programs print them, put into the one notation."""

import re

_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
NUMBERS = {"blank": 0, **{word: number for number, word in enumerate(_NUMBER_WORDS)}}

# Unicode has the 49 faces of a double-six set lying, and again standing.
_LYING, _STANDING = 0x1F031, 0x1F063
_PICTURES = {
    first + 7 * a + b: f"[{a}-{b}]" for first in (_LYING, _STANDING) for a in range(7) for b in range(7)
}
_PICTURES |= {0xFE0E: "", 0xFE0F: ""}  # variation selectors, which phones add

_WORD = "|".join(NUMBERS)
_HALF = f"[0-9]|{_WORD}"
_BAR = r" ?[-\u2010-\u2015\u2212|\u2502/] ?"
_ENDS = rf"(?![a-z0-9]|{_BAR}(?:{_HALF}))"
# What is already plain is matched too, so that the 5 of "3-5 blank-2" is not paired with "blank".
_FORMS = (
    rf"\[?[\[(<{{] ?({_HALF}) ?[-,;:|/ ]? ?({_HALF}) ?[\])>}}]\]?",  # also as the first or last of a list
    rf"\bdouble[- ]?({_HALF}){_ENDS}",
    rf"(?P<plain>seat ?[0-9]+|[0-9](?:{_BAR}|[: ])?[0-9])",
    rf"\bon (?P<end>{_HALF})\b",
    rf"\b({_HALF})(?:{_BAR}|:)({_HALF})\b",
    rf"\b(?:({_WORD}) ({_WORD})|([0-9]) (blank)|(blank) ([0-9])){_ENDS}",
)
_SPELLING = re.compile("|".join(_FORMS), re.IGNORECASE | re.ASCII)


def respelled(text: str) -> str:
    """The text with "(3, 5)", "double nine", "6-blank" and Unicode's dominoes each written as "[3-5]"."""
    return _SPELLING.sub(_plain_form, text.translate(_PICTURES))


def _plain_form(found: re.Match[str]) -> str:
    if found["plain"]:
        return found[0]
    halves = [NUMBERS.get(half.lower(), half) for half in found.groups() if half]
    return f"on {halves[0]}" if found["end"] else f"[{halves[0]}-{halves[-1]}]"
