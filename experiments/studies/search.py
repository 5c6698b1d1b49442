"""The strength of `search` and `master`, in small runs."""

from typing import NamedTuple

import cyprus_sim as cy
from experiments.studies import exhibits
from experiments.studies.effects import edge, of_bot
from experiments.studies.findings import Page, claim, measure
from experiments.studies.lab import Lab


class Trial(NamedTuple):
    name: str
    bot: str
    field: str
    players: int
    hands: int


_FIELDS = [
    Trial("tuned-4", "search", "tuned", 4, 3_000),
    Trial("tuned-6", "search", "tuned", 6, 12_000),
    Trial("tuned-10", "search", "tuned", 10, 6_000),
    Trial("heavy-first-4", "search(opponents=heavy-first)", "heavy-first", 4, 6_000),
]
_CURVE = {
    samples: Trial(f"samples-{samples}", f"search(samples={samples})", "tuned", 4, 3_000)
    for samples in (10, 40, 160, 640)
}
_METHOD = """\
A bot that searches takes each seat in turn against a table of one bot, under the standard rules. It is
thousands of times slower than the others, so these runs are small.
[Search](../../docs/methods/search.md) describes `search`, and `master`, which searches on top of `expert`.
Its *samples* are the deals of the hidden tiles that it tries, at most, for one move."""
_AGAINST_EXPERT = [
    Trial("expert-4", "search", "expert", 4, 4_000),
    Trial("master-expert-4", "master", "expert", 4, 4_000),
]
_ABOVE_PAR = "Percentage points above par"


def study(lab: Lab) -> Page:
    fields = {trial: _play(lab, trial) for trial in [*lab.some(_FIELDS), *_AGAINST_EXPERT]}
    curve = {samples: _play(lab, _CURVE[samples]) for samples in lab.some(list(_CURVE))}
    edges = {trial.players: edge(run, trial.bot) for trial, run in fields.items() if trial.field == "tuned"}
    rates = {
        f"{trial.bot} against {trial.field}, {trial.players} players, {run.hands:,} hands": of_bot(
            run, trial.bot
        )
        for trial, run in fields.items()
    }
    knowing = _FIELDS[-1]
    by_samples = {samples: edge(run, _CURVE[samples].bot) for samples, run in curve.items()}
    title = "Against a table of tuned, 4 players"
    axes = exhibits.by_size({"search": by_samples}, title, _ABOVE_PAR, x="samples")
    axes.set(xscale="log", xticks=list(curve), xticklabels=map(str, curve))
    axes.minorticks_off()
    return Page(
        "Search",
        "What looking ahead gains, against `tuned` and against `expert`",
        [
            claim("Is `search` above par against a table of `tuned`?", edges, _ABOVE_PAR),
            *(
                claim(
                    f"Is `{trial.bot}` above par against a table of `expert`?",
                    {trial.players: edge(fields[trial], trial.bot)},
                    _ABOVE_PAR,
                )
                for trial in _AGAINST_EXPERT
            ),
            measure(
                f"How often does `search` win against `{knowing.field}`, if it expects them?",
                {knowing.players: of_bot(fields[knowing], knowing.bot)},
                "% of hands won",
            ),
        ],
        [
            _METHOD,
            exhibits.table({"Hands won, %": rates}, rows="Run", signed=False),
            "## Strength against samples",
            axes,
            exhibits.table({_ABOVE_PAR: by_samples}, rows="Samples"),
        ],
    )


def _play(lab: Lab, trial: Trial) -> cy.Result:
    return lab.run(trial.name, trial.bot, field=trial.field, players=trial.players, hands=trial.hands)
