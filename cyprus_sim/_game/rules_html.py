"""A set of rules in a notebook: the table from above, and the rules in plain words."""

import math
from collections.abc import Mapping
from typing import Any

from cyprus_sim._base import markup
from cyprus_sim._base.markup import LEFT
from cyprus_sim._game.plain_words import describe

_SIZE, _SEAT_RING = 112, 46  # pixels
_PAIRS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")


def rules_html(title: str, options: Mapping[str, Any]) -> str:
    rows = "".join(
        f"<tr><th {LEFT}>{markup.text(topic)}</th><td {LEFT}>{markup.text(words)}</td></tr>"
        for topic, words in describe(options).items()
    )
    table = f'<table style="margin-left:0;max-width:50em">{rows}</table>'
    return markup.cell_output(markup.finding(title), _picture(options), table)


def _picture(options: Mapping[str, Any]) -> str:
    """A dot for each seat, in one colour for partners, round the spinner and its arms."""
    players, arms = options["players"], options["arms"]
    shapes = ["<circle r='35' fill='#808080' opacity='.2'/><path d='M-7,-3h14v6h-14z' fill='#808080'/>"]
    shapes += [
        f"<path d='M-3,11h6v16h-6z' fill='#808080' transform='rotate({360 * arm // arms})'/>"
        for arm in range(arms)
    ]
    for seat in range(players):
        x, y = (_SEAT_RING * part(math.tau * seat / players) for part in (math.sin, math.cos))
        color = _PAIRS[seat % (players // 2) if options["teams"] else 0]
        shapes.append(f"<circle cx='{x:z.0f}' cy='{y:z.0f}' r='7' fill='{color}'/>")
    group = f"<g transform='translate({_SIZE // 2},{_SIZE // 2})'>{''.join(shapes)}</g>"
    return markup.picture(group, _SIZE, _SIZE, f"{players} seats round {arms} arms")
