"""docs/reference/rules.md runs as written, and leaves nothing out."""

import re
from pathlib import Path

from cyprus_sim._game.presets import CHOICES, OPTIONS, PRESETS
from tests.pages import assert_prints_what_it_shows, read_page

ROOT = Path(__file__).parents[2]
PAGE = read_page("reference/rules.md")


def test_the_examples_print_what_the_page_shows():
    assert_prints_what_it_shows("reference/rules.md")
    assert_prints_what_it_shows("guides/hands.md")


def test_every_preset_option_and_value_is_named():
    names = [*PRESETS, *OPTIONS, *(value for values in CHOICES.values() for value in values)]
    names = [name for name in names if isinstance(name, str)]
    assert [name for name in names if f"`{name}`" not in PAGE] == []


def test_the_rules_file_is_the_sample():
    sample = (ROOT / "tests" / "samples" / "rules-v1.toml").read_text(encoding="utf-8")
    assert re.findall(r"```toml\n(.*?)```", read_page("reference/formats.md"), re.DOTALL)[0] == sample
