"""What a report has of each run: which sections, and whether in brief."""

from collections.abc import Iterable
from typing import NamedTuple

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import listed, quoted, slug, truth

SECTIONS = ("findings", "plots", "tables", "bots", "rules", "method", "commands")
FINDINGS, PLOTS, TABLES, BOTS, RULES, METHOD, COMMANDS = SECTIONS

_OF_A_BRIEF = (FINDINGS, PLOTS, BOTS, RULES)


class Contents(NamedTuple):
    sections: frozenset[str]
    is_brief: bool


def read_contents(sections: object, brief: object) -> Contents:
    is_brief = truth("brief", brief)
    if sections is None:
        return Contents(frozenset(_OF_A_BRIEF if is_brief else SECTIONS), is_brief)
    given = sections if isinstance(sections, Iterable) and not isinstance(sections, str) else [sections]
    names = [name.strip() for text in given for name in str(text).split(",") if name.strip()]
    choices = f"choose among {listed(SECTIONS, 'and')}"
    if not names:
        raise InputError(f"sections names none; {choices}")
    for name in names:
        if slug(name) not in SECTIONS:
            raise InputError(f"unknown section {quoted(name)}; {choices}")
    return Contents(frozenset(map(slug, names)), is_brief)
