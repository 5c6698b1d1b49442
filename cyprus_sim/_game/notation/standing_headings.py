"""The words that begin the lines of a table as it stands, and tell it from a record of the steps."""

import re

from cyprus_sim._game.notation.lines import Line

_HEADINGS = r"ends|spinner(?![-_ ]pips)|table|others|opener|boneyard"  # `spinner_pips` is an option
HEADING = re.compile(
    rf"(?:the |open |on the )?(?P<word>{_HEADINGS}|my (?:tiles|hand))"
    r"(?![a-z])(?: (?:are|is|has|have|hold|shows?)\b)? ?[=:]? ?(?P<value>.*)"
)
NEXT_HEADING = re.compile(rf"[,;.] ?(?={_HEADINGS})")
WORDS = ("ends", "spinner", "table", "others", "opener")


def is_standing(lines: list[Line]) -> bool:
    """Whether the text is a table as it stands, and not a record of the steps."""
    headings = (HEADING.match(part) for line in lines for part in NEXT_HEADING.split(line.text))
    return any(heading and heading["word"] in WORDS for heading in headings)
