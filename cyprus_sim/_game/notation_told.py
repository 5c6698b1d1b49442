"""The sentences in which `cyprus play` and `cyprus replay` tell a hand, as lines of a record.

`_hand/narration.py` writes them. Users keep such text, so a wording that was once released is always read.
"""

import re

# Only as a replay sets it out, since "35 seat 2 passes" begins with a tile.
_STEP_NUMBER = re.compile(
    r"^(?:\s{0,20}[0-9]|\s{1,20}[0-9]{2,3})  (?=(?:Seat [0-9]|The tiles are dealt).*\.\s*$)"
)
_WHO = r"(seat [0-9]+|you)"
_NO_FIT = re.compile(rf"{_WHO} (?:has|have) no [0-9](?:(?:,| or) [0-9])*,? and (.*)")
_NEXT_TILE = re.compile(r"(?<=[0-9]-[0-9])(?:,| and)(?= [0-9]-[0-9])")
_REWORDINGS = [
    (re.compile(pattern), words)
    for pattern, words in {
        "\u2502": "|",
        r"\*\[": "[",
        r"(?<=[0-9]) \(partner\)": "",
        r", scoring [0-9]+(?=[.:]|$)|: one tile left": "",
        rf"^{_WHO} holds? no double to open with\.?$|^the tiles are dealt\. ?": "",
        r"^the seats draw for the top double\.?$": "",
        r"^you (?:are dealt|look at your tiles:)": "you hold",
    }.items()
]


def without_number(line: str) -> str:
    """A line as typed, without the number that a replay gives each step."""
    return _STEP_NUMBER.sub("", line)


def without_remarks(line: str) -> str:
    """A line in small letters, with single spaces, less the words that follow from the steps."""
    for pattern, words in _REWORDINGS:
        line = pattern.sub(words, line)
    no_fit = _NO_FIT.fullmatch(line)
    return f"{no_fit[1]} {_NEXT_TILE.sub('', no_fit[2])}" if no_fit else line
