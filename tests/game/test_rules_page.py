"""docs/rules.md runs as written, and leaves nothing out."""

import doctest
import re
from pathlib import Path

from cyprus_sim._game.presets import CHOICES, OPTIONS, PRESETS

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")


def test_the_examples_print_what_the_page_shows():
    examples = doctest.DocTestParser().get_doctest(PAGE, {}, "docs/rules.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted) == (0, PAGE.count(">>> "))


def test_every_preset_option_and_value_is_named():
    names = [*PRESETS, *OPTIONS, *(value for values in CHOICES.values() for value in values)]
    assert [name for name in names if f"`{name}`" not in PAGE] == []


def test_the_rules_file_is_the_sample():
    sample = (ROOT / "tests" / "samples" / "rules-v1.toml").read_text(encoding="utf-8")
    assert re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL) == [sample]
