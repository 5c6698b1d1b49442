"""Putting runs and pages into results/."""

import json
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

import cyprus_sim as cy
from cyprus_sim._store.parts import PARTS, Parts
from cyprus_sim._store.spans import Span, total
from cyprus_sim._store.stored_run import StoredRun
from experiments.studies.findings import MARGIN, Finding, Page

_INTRODUCTION = f"""\
# Is the advice on Cyprus true?

The findings of {{studies}} studies, from {{hands:,}} hands in {{runs}} stored runs. Each heading leads to
its study, with its method, plots and every table size. The advice and the claims for the variants are
from "How to Play Cyprus" by Jaques of London.

Every figure and verdict is computed from those runs, and `±` gives a 95% interval. A *point of win rate*
is one percent of hands or matches; par is 25 of them at four players, and 10 at ten. An effect is in
those points unless it names another unit.

| Verdict | The interval, widened so that those of one question hold together, |
|---|---|
| Yes; no | lies on that side of zero, or of one half where the question asks for most |
| No difference | lies within {MARGIN:g} of zero, unless the study gives another margin |
| Unsettled | does neither: these runs do not decide it |

These are findings about bots. A person may get more from a tip than its bot does.
"""
_RERUNNING = """\
## Rerunning

- `make results` plays every run from its seed, and writes these pages. It takes about half an hour on two
  cores, and resumes if it is cut short. `ARGS=tips` plays one study; `ARGS=--pages` plays nothing.
- `cyprus verify results/tips/runs/players-6` checks one run; `--full` replays every deal.
- `cyprus report results/tips/runs/players-6 --out tips.html` gives all of its tables, and its command.

The studies are in [experiments/studies](../experiments/studies).
"""


def copy_runs(source: Path, target: Path) -> None:
    """Each run's parts become one, which keeps the published folder small."""
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(source, target, ignore=shutil.ignore_patterns(PARTS, ".*"))
    for folder in filter(Path.is_dir, source.iterdir()):
        run = StoredRun(folder)
        first, *rest = run.parts.spans
        parts = Parts(target / folder.name, run.manifest.run, run.design.layout)
        parts.add(first)  # it stays apart, for `verify` to replay
        if rest:
            deals, seconds = range(first.deals.stop, rest[-1].deals.stop), sum(span.seconds for span in rest)
            parts.add(Span(deals, total(run.design.layout, rest), seconds))
        parts.save()


def write_pages(pages: Mapping[str, Page], out: Path) -> None:
    for name, page in pages.items():
        source = f"The runs are in [runs/](runs). `make results ARGS={name}` plays them again."
        items = [_table(page.findings), *page.body, source]
        cy.report(items, out / name / "README.md", title=page.title)
    hands = [json.loads(summary.read_bytes())["hands"] for summary in out.glob("[!.]*/runs/*/summary.json")]
    parts = [_INTRODUCTION.format(studies=len(pages), hands=sum(hands), runs=len(hands))]
    parts += [
        f"## [{page.title}]({name}/README.md)\n\n{_table(page.findings)}" for name, page in pages.items()
    ]
    (out / "README.md").write_text("\n".join([*parts, _RERUNNING]), encoding="utf-8", newline="\n")


def _table(findings: Sequence[Finding]) -> str:
    rows = [f"| {each.question} | {each.verdict} | {each.effect} |\n" for each in findings]
    return "".join(["| Question | Verdict | Effect |\n|---|---|---|\n", *rows])
