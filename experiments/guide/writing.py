"""The guide, as Markdown and as a page to print."""

import re
from dataclasses import dataclass
from pathlib import Path

import jinja2
import pandas as pd
from markupsafe import Markup, escape

import cyprus_sim as cy
from experiments.guide import captions, examples, picture
from experiments.guide.advice import Advice, all_advice, worth
from experiments.rulebook.amendments import amended
from experiments.rulebook.rules import CLUB_PLAYER
from experiments.studies import club_player, league, luck, occasions
from experiments.studies.effects import PERCENT, meeting
from experiments.studies.findings import answers
from experiments.studies.lab import MAIN_SIZES, Lab
from experiments.studies.tips import TIPS

GUIDE = "guide"  # its folder, and its files' name
_RIVALS = {  # by bot
    "heavy-first": "play their heaviest tile",
    "textbook": "follow the old tips",
    "expert": "are expert computers",
}
_STEPS = {"blocking": "block", "draws": "read the knocks"}  # by occasion
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=jinja2.select_autoescape(["html"]),
    undefined=jinja2.StrictUndefined,
    keep_trailing_newline=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


def _unbroken_tiles(text: str) -> Markup:
    """As HTML in which no line ends at a tile's hyphen."""
    return Markup(re.sub(r"\d-\d", r'<span class="tile">\g<0></span>', str(escape(text))))


_TEMPLATES.filters["unbroken_tiles"] = _unbroken_tiles


@dataclass(frozen=True)
class Card:
    advice: Advice
    svg: str
    described: str
    caption: str


def positions(lab: Lab) -> dict[str, str]:
    """The record of each piece of advice's example."""

    def find() -> pd.DataFrame:
        lessons = {advice.name: advice.lesson for advice in all_advice(lab)}
        found = [
            (name, examples.example(lesson, list(lessons.values()), lab.seed(name), is_choosy=not lab.quick))
            for name, lesson in lessons.items()
        ]
        return pd.DataFrame(found, columns=["advice", "record"])

    return dict(lab.table("positions", find).itertuples(index=False))


def cards(lab: Lab) -> list[Card]:
    records = positions(lab)
    return [_card(advice, cy.Game.from_record(records[advice.name]).view()) for advice in all_advice(lab)]


def write_guide(lab: Lab) -> None:
    all_cards = cards(lab)
    for card in all_cards:
        _write(lab.results / GUIDE / f"{card.advice.name}.svg", card.svg)
    facts = {
        "cards": all_cards,
        "rules": len(CLUB_PLAYER),
        "sizes": lab.some(MAIN_SIZES),
        "wins": _wins(lab),
        "tips": [tip.words for tip in TIPS.values()],
        **_list_for_four(lab),
    }
    words = _TEMPLATES.get_template("words.txt").make_module(facts)
    for name in (f"{GUIDE}.md", f"{GUIDE}.html"):
        _write(lab.results / name, _TEMPLATES.get_template(name).render(facts, words=words))


def _card(advice: Advice, view: cy.View) -> Card:
    advised, _ = advice.lesson.moves(view)
    caption = captions.caption(advice.rule, advice.lesson, view)
    return Card(advice, picture.svg_of(view, advised), picture.described(view), caption)


def _wins(lab: Lab) -> dict[str, list[str]]:
    """In 100 hands, by the rivals and the table's size."""
    sizes = lab.some(MAIN_SIZES)
    leagues, openers = league.hand_leagues(lab.of("league")), luck.openers_chance(lab.of("luck"))
    rates = {
        f"If they {habit}": [meeting(leagues[size], club_player.BOT, bot).mean for size in sizes]
        for bot, habit in _RIVALS.items()
    }
    rates["A fair share"] = [PERCENT / size for size in sizes]
    rates["An equal who opens the hand"] = [openers[size].mean for size in sizes]
    return {label: [f"{rate:.1f}" for rate in row] for label, row in rates.items()}


def _list_for_four(lab: Lab) -> dict[str, object]:
    additions, gains = occasions.together(lab.of("occasions"))
    gain = {4: gains["expert"]}
    steps = {rule: f"rule {number}" for number, rule in enumerate(CLUB_PLAYER, 1)}
    steps |= {amendment.rule: _STEPS[name] for name, amendment in additions.items()}
    return {
        "list_for_four": [steps[rule] for rule in amended(list(additions.values()))],
        "worth_for_four": worth(gain, answers(gain, margin=0))[4],
    }


def _write(file: Path, text: str) -> None:
    file.write_text(text, encoding="utf-8", newline="\n")
