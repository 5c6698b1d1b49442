"""The words that begin the lines of a table as it stands, and tell it from a record of the steps."""

import re

from cyprus_sim._game.notation_lines import Line

HEADING = re.compile(
    r"(?:the |open |on the )?(?P<word>ends|spinner|table|others|opener|boneyard|my (?:tiles|hand))"
    r"(?![a-z])(?: (?:are|is|has|have|hold|shows?)\b)? ?[=:]? ?(?P<value>.*)"
)
NEXT_HEADING = re.compile(r"[,;.] ?(?=ends|spinner|table|others|opener|boneyard)")
WORDS = ("ends", "spinner", "table", "others", "opener")


def is_standing(lines: list[Line]) -> bool:
    """Whether the text is a table as it stands, and not a record of the steps."""
    headings = (HEADING.match(part) for line in lines for part in NEXT_HEADING.split(line.text))
    return any(heading and heading["word"] in WORDS for heading in headings)
