"""The strength of `search`, in small runs."""

import cyprus_sim as cy
from experiments.search_strength import CURVE, FIELDS, SEED, Trial
from experiments.studies import exhibits
from experiments.studies.effects import edge, of_bot
from experiments.studies.findings import Page, claim, measure
from experiments.studies.lab import Lab

_METHOD = """\
`search` takes each seat in turn against a table of one bot, under the standard rules. It is thousands of
times slower than the others, so these runs are small.
[Search](../../docs/methods/search.md) describes the bot."""


def study(lab: Lab) -> Page:
    fields = {trial: _play(lab, trial) for trial in lab.some(FIELDS)}
    curve = {samples: _play(lab, CURVE[samples]) for samples in lab.some(list(CURVE))}
    edges = {trial.players: edge(run, trial.bot) for trial, run in fields.items() if trial.field == "tuned"}
    rates = {
        f"{trial.bot} against {trial.field}, {trial.players} players, {run.hands:,} hands": of_bot(
            run, trial.bot
        )
        for trial, run in fields.items()
    }
    knowing = FIELDS[-1]
    by_samples = {samples: edge(run, CURVE[samples].bot) for samples, run in curve.items()}
    title, unit = "Against a table of tuned, 4 players", "Points of win rate above par"
    axes = exhibits.by_size({"search": by_samples}, title, unit, x="samples")
    axes.set(xscale="log", xticks=list(curve), xticklabels=map(str, curve))
    axes.minorticks_off()
    return Page(
        "Search",
        [
            claim("Is `search` above par against a table of `tuned`?", edges),
            measure(
                f"How often does it win against `{knowing.field}`, if it expects them?",
                {knowing.players: of_bot(fields[knowing], knowing.bot)},
                "% of hands",
            ),
        ],
        [
            _METHOD,
            exhibits.table({"Hands won, %": rates}, rows="Run", signed=False),
            "## Strength against samples",
            axes,
            exhibits.table({unit: by_samples}, rows="Samples"),
        ],
    )


def _play(lab: Lab, trial: Trial) -> cy.Result:
    return lab.run(
        trial.name, trial.bot, field=trial.field, players=trial.players, hands=trial.hands, seed=SEED
    )
