"""Putting runs and pages into results/."""

import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import cyprus_sim as cy
from cyprus_sim._store.folders import kind_of
from cyprus_sim._store.parts import PARTS, Parts
from cyprus_sim._store.spans import Span, total
from cyprus_sim._store.stored_run import StoredRun
from experiments.studies.findings import MARGIN, Finding, Page, Picture
from experiments.studies.lab import RUNS, Lab

_FRONT_PAGE = """\
# What we know about Cyprus

To play better, read [How to play Cyprus well](guide.md), or print [its two pages](guide.html). These are the
main findings behind it. They come from bots. `expert` is a neural network that taught itself, and the *naive*
player always lays its heaviest tile. A *suit* is a number, an *end* is the open number of an arm, and a tile
is *unseen* if it is neither on the table nor in your hand. `±` gives the margin of error.

{headlines}

## The studies

Each page has its questions and verdicts, its method, and its full tables. The five traditional tips and the
claims for the variants are from "How to Play Cyprus" by Jaques of London.

| Study | What it asks |
|---|---|
{studies}

## Reading a study

Every figure and verdict is computed from the stored runs, of which there are {runs}.

- [The built-in bots](../docs/guides/bots.md#the-built-in-bots) says what each one does. The naive one is
  `heavy-first`.
- *Par* is the share of wins among equals: 25% at four players, and 10% at ten.
- A gap between win rates is in *percentage points*: one is a win in a hundred hands, or matches. *Points* are
  scored in the game.
- A sign follows its quantity, whichever way the question is put: fewer wins are negative.
- `±` gives a 95% interval for that figure alone, with the deal as the unit of error.

| Verdict | The intervals, widened so that those of one question hold together, |
|---|---|
| Yes; no | lie on that side of zero, or of one half where the question asks for most |
| Slightly | lie on that side of zero, but within {margin:g} of it, unless the study gives another margin |
| No difference | lie within that margin, and include zero |
| Unsettled | do neither: these runs do not decide it |

Nothing allows for the number of questions. `expert` is both the yardstick and the usual opponent, so other
tables give other figures, and the studies show several. A person may get more from a tip than its bot does,
and no bot here has been measured against people.

## Rerunning

- `make results` plays every run from its seed, and writes these pages and the guide.
  [Performance](../docs/methods/performance.md#the-studies) says how long that takes, and it resumes if it
  is cut short. `ARGS=tips` plays one study; `ARGS=--pages` plays nothing.
- The same seeds give the same figures, except that `exploit` trains slightly different networks on another
  processor.

Each study keeps its runs in one archive. To check a run, and to get all of its tables and its command:

```sh
tar -xf results/tips/runs.tar.xz
cyprus verify runs/players-6
cyprus report runs/players-6 --out tips.html
```

`verify --full` replays every deal. A run with a bot or key of the study's own needs `--trust`.

The scripts are in [experiments/studies](../experiments/studies).
"""


def pack_runs(played: Path, archive: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        runs = shutil.copytree(played, Path(scratch, RUNS), ignore=shutil.ignore_patterns(".*"))
        for folder in runs.iterdir():
            if (folder / PARTS).is_dir() and kind_of(folder) != "comparison":  # which keeps its checkpoints
                _merge_parts(folder)
        packed = shutil.make_archive(str(runs), "xztar", scratch, RUNS)
        archive.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(packed, archive)


def _merge_parts(folder: Path) -> None:
    """A run's parts become one, which keeps the archive small."""
    run = StoredRun(folder)
    first, *rest = run.parts.spans
    shutil.rmtree(folder / PARTS)
    parts = Parts(folder, run.manifest.run, run.design.layout)
    parts.add(first)  # it stays apart, for `verify` to replay
    if rest:
        deals, seconds = range(first.deals.stop, rest[-1].deals.stop), sum(span.seconds for span in rest)
        parts.add(Span(deals, total(run.design.layout, rest), seconds))
    parts.save()


def write_study(name: str, page: Page, out: Path) -> None:
    source = (
        f"The runs are in [runs.tar.xz](runs.tar.xz), and `make results ARGS={name}` plays them again. "
        "[Reading a study](../README.md#reading-a-study) explains the units and the verdicts."
    )
    with tempfile.TemporaryDirectory() as pictures:
        body = [_saved(item, Path(pictures)) if isinstance(item, Picture) else item for item in page.body]
        cy.report([_table(page.findings), *body, source], out / name / "README.md", title=page.title)


def write_front_page(pages: Mapping[str, Page], out: Path) -> None:
    headlines = [
        f"{headline} [Study]({name}/README.md)."
        for name, page in pages.items()
        for headline in page.headlines
    ]
    text = _FRONT_PAGE.format(
        headlines="\n".join(f"{number}. {headline}" for number, headline in enumerate(headlines, 1)),
        studies="\n".join(
            f"| [{page.title}]({name}/README.md) | {page.about} |" for name, page in pages.items()
        ),
        runs=sum(len(list(Lab(out, name).folder.glob("*/manifest.json"))) for name in pages),
        margin=MARGIN,
    )
    (out / "README.md").write_text(text, encoding="utf-8", newline="\n")


def _saved(picture: Picture, folder: Path) -> Path:
    file = folder / f"{picture.name}.svg"
    file.write_text(picture.svg, encoding="utf-8", newline="\n")
    return file


def _table(findings: Sequence[Finding]) -> str:
    rows = [f"| {each.question} | {each.verdict} | {each.quantity} | {each.figures} |\n" for each in findings]
    return "".join(["| Question | Verdict | Quantity | Figures |\n|---|---|---|---|\n", *rows])
