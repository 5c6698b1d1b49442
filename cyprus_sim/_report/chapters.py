"""Each kind of run as a chapter: its finding, exhibits, rules, method and command."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from cyprus_sim import plots
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import read_text
from cyprus_sim._base.version import VERSION
from cyprus_sim._base.words import listed, plural
from cyprus_sim._chapters import command_lines as commands
from cyprus_sim._chapters.bot_arguments import Addresses
from cyprus_sim._compare import display as comparison_text
from cyprus_sim._compare.result import Comparison
from cyprus_sim._document import as_text as text_tables
from cyprus_sim._document.blocks import Block, Code, Collapsed, Paragraph, Table, one_line
from cyprus_sim._document.figures import Summary
from cyprus_sim._document.plot_pictures import plotted
from cyprus_sim._game.rules import Rules
from cyprus_sim._report import method
from cyprus_sim._report.items import Run
from cyprus_sim._sweep import result as sweep_table
from cyprus_sim._sweep.chapter import of_sweep
from cyprus_sim._sweep.result import Sweep
from cyprus_sim._tournament import chapter as findings
from cyprus_sim._tournament import display as text
from cyprus_sim._tournament.frames import tidy
from cyprus_sim._tournament.result import Result
from cyprus_sim._tuning import display as tuning_text
from cyprus_sim._tuning.result import Tuning
from cyprus_sim._why import display as why_text

_MOST_NAMED = 3  # bots in a title
_MOST_OPEN_ROWS = 40


@dataclass(frozen=True)
class Chapter:
    title: str
    finding: str
    sections: Mapping[str, Sequence[Block]]  # by heading
    rules: Sequence[Rules]
    facts: Mapping[str, str]
    method: Sequence[str]
    commands: Sequence[str]
    version: str  # of the package that played it


def chapter_of(run: Run, addresses: Addresses) -> Chapter:
    found = run.found
    if isinstance(found, Result):
        return _tournament(found, addresses)
    if isinstance(found, Comparison):
        return _comparison(found, addresses)
    if isinstance(found, Tuning):
        return _tuning(found, run.folder, addresses)
    if isinstance(found, Sweep):
        return _sweep(found, addresses, is_finished=not run.warnings)
    return Chapter(f"Unfinished {found.kind}", "", {}, [], {}, [], [], VERSION)


def _tournament(result: Result, addresses: Addresses) -> Chapter:
    summary, rules, is_many = result.to_dict(), result.rules, len(result.bots) > 1
    is_league, is_alone = summary["format"] == "league", not is_many and summary["field"] is None
    names = [
        "win_rates",
        *["ratings"] * is_many,
        *["league"] * is_league,
        "win_rates_by_distance",
        "scoring",
        "game",
    ]
    tables = {
        name: _table(name, each, getattr(result, name))
        for name, each in zip(names, text.tournament_tables(summary, rules), strict=True)
    }
    rates: list[Block] = [*([] if is_alone else [plotted(plots.win_rates, result)]), tables["win_rates"]]
    sections: dict[str, Sequence[Block]] = {
        "Win rates": [*rates, *([tables["ratings"], _differences(result)] if is_many else [])],
        "The league": [plotted(plots.league, result, can_narrow=False), tables["league"]]
        if is_league
        else [],
        "Seats": [plotted(plots.seats, result), tables["win_rates_by_distance"]],
        "Points and play": [
            plotted(plots.points, result),
            tables["scoring"],
            tables["game"],
            Paragraph(one_line(text.footnote(summary))),
        ],
    }
    who = _bots(result.bots) + ("" if summary["field"] is None else f" against {summary['field']}")
    return Chapter(
        f"{'League' if is_league else 'Tournament'} of {who}",
        findings.of_tournament(summary),
        sections,
        [rules],
        text.facts(summary, rules),
        method.of_tournament(summary),
        [commands.of_result(result, addresses)],
        _version(result),
    )


def _differences(result: Result) -> Block:
    pairs = result._summary["differences"]
    columns: list[text_tables.Column] = [
        (["B"], [pair["b"] for pair in pairs]),
        (
            ["win rate, percentage points"],
            text_tables.figure_cells([pair["win_rate"] for pair in pairs], 100),
        ),
        (["points per hand"], text_tables.figure_cells([pair["points_per_hand"] for pair in pairs])),
    ]
    title = "A minus B, with intervals that hold together for all pairs"
    table = _table(
        "differences",
        text_tables.Table(title, "A", [pair["a"] for pair in pairs], columns),
        result.differences,
    )
    return Collapsed(f"The differences of {plural(len(pairs), 'pair')}", [table]) if len(pairs) > 1 else table


def _comparison(comparison: Comparison, addresses: Addresses) -> Chapter:
    summary, result = comparison.to_dict(), comparison.result
    is_wins, rows = comparison.objective == "wins", summary["checkpoints"]
    scores = result.win_rates if is_wins else result.scoring.query("figure == 'points_per_hand'")
    scale, unit = (100, "percentage points") if is_wins else (1, "points per hand")
    columns: list[text_tables.Column] = [
        (["hands"], [f"{row['hands']:,}" for row in rows]),
        (["A minus B"], text_tables.figure_cells(rows, scale)),
    ]
    looks = text_tables.Table(
        f"Checkpoints, in {unit}", "deals", [f"{row['deals']:,}" for row in rows], columns
    )
    gap: list[Block] = [
        plotted(plots.comparison, comparison),
        _table("scores", comparison_text.scores(summary), scores),
        Collapsed("Every checkpoint", [_table("checkpoints", looks, comparison.checkpoints)]),
    ]
    return Chapter(
        f"Comparison of {listed(result.bots, 'and')}",
        findings.of_comparison(summary),
        {"The difference": gap, "Why": _why(summary) if "why" in summary else []},
        [result.rules],
        {**text.facts(summary, result.rules), "Margin": f"{comparison.margin:g} {unit}"},
        [method.COMPARISON, *[method.WHY] * ("why" in summary)],
        [commands.of_comparison(comparison, addresses)],
        _version(result),
    )


def _why(summary: Summary) -> list[Block]:
    why = summary["why"]
    if not why["disagreements"]:
        return []
    story = one_line(" ".join(why_text.finding(summary))).removeprefix("Why: ")
    blocks: list[Block] = [
        Paragraph(story[0].upper() + story[1:]),
        Paragraph(one_line(" ".join(why_text.basis(summary)))),
    ]
    for title, key, rows in why_text.breakdowns(summary):
        name = next((each for each in ("by_kind", "by_phase") if rows is why[each]), "by_feature")
        blocks.append(_table(f"why_{name}", why_text.gain_table(summary, title, key, rows), tidy(rows)))
    for example in why["examples"]:
        title, lines, verdict = why_text.example_parts(summary, example)
        blocks.append(Collapsed(one_line(title), [Code("\n".join(lines)), Paragraph(one_line(verdict))]))
    return blocks


def _tuning(tuning: Tuning, folder: Path | None, addresses: Addresses) -> Chapter:
    summary, is_wins = tuning.to_dict(), tuning._record.settings.objective == "wins"
    trial, curve = summary["held_out"], summary["curve"]
    by_field = [*trial["by_field"], *[{**trial, "field": "mean"}] * (len(summary["fields"]) > 1)]
    held_out = tidy(
        {"field": row["field"], "figure": key, **row[key]}
        for row in by_field
        for key in ("start", "result", "difference")
    )
    columns: list[text_tables.Column] = [
        (["hands so far"], [f"{row['hands']:,}" for row in curve]),
        (
            ["won, %" if is_wins else "points per hand"],
            text_tables.figure_cells(curve, 100 if is_wins else 1),
        ),
    ]
    generations = [str(row["generation"]) for row in curve]
    course = text_tables.Table(
        "The centre of each generation, on training deals", "generation", generations, columns
    )
    gain: list[Block] = [
        plotted(plots.tuning, tuning),
        _table("held_out", tuning_text.held_out_table(summary), held_out),
        Paragraph("± gives a 95% interval."),
        Collapsed("Every generation", [_table("curve", course, tuning.curve)]),
    ]
    return Chapter(
        f"Tuning of {summary['bot']}",
        findings.of_tuning(summary),
        {
            "The gain": gain,
            "The tuned bot": [
                _table("parameters", tuning_text.parameter_table(summary), tuning.parameters),
                *_tuned_file(folder, summary["file"]),
            ],
        },
        [tuning.rules],
        tuning_text.facts(summary),
        [method.TUNING],
        [commands.of_tuning(tuning, addresses)],
        tuning._record.version,
    )


def _tuned_file(folder: Path | None, name: str | None) -> list[Block]:
    if not (folder and name and (folder / name).is_file()):
        return []
    language = "python" if name.endswith(".py") else "toml"
    return [Collapsed(f"The file {name}", [Code(read_text(folder / name), language)])]


def _sweep(sweep: Sweep, addresses: Addresses, is_finished: bool) -> Chapter:
    """From its results, so that a DataFrame changed in place cannot put the page at odds with itself."""
    results, data = sweep._results, sweep_table.tabulate(sweep._labels, sweep._results)
    summary, names = data._summary(), [[str(bot["bot"]) for bot in each.bots] for each in sweep._labels]
    words, note = sweep_table.table_and_note(summary)
    table = _table("sweep", words, data)
    try:
        plot: Block = plotted(plots.sweep, data, against_par=data["par"].nunique() > 1)
    except InputError as error:
        plot = Paragraph(f"There is no plot, as {error}.")
    rows = Collapsed(f"All {len(data):,} rows", [table]) if len(data) > _MOST_OPEN_ROWS else table
    formats = list({text.facts(each._summary, each.rules)["Format"] for each in results})
    played = f"{plural(summary['hands'], 'hand')}, at {plural(len(results), 'point')}"
    over = f" over {listed(summary['swept'], 'and')}" if summary["swept"] else ""
    told_apart = [_told_apart(each, result.bots) for each, result in zip(names, results, strict=True)]
    return Chapter(
        f"{'Sweep' if is_finished else 'Unfinished sweep'} of {_bots(list(dict.fromkeys(names[0])))}{over}",
        of_sweep(summary, told_apart, is_finished),
        {"Win rates": [plot, rows, Paragraph(note)]},
        list(dict.fromkeys(each.rules for each in results)),
        {
            "Format": formats[0] if len(formats) == 1 else "each bot against a table of each field",
            "Played": played,
            "Seed": str(summary["seed"]),
        },
        [*method.of_tournament(summary["points"][0]), method.SWEEP],
        [commands.of_result(each, addresses) for each in results],
        _version(results[0]),
    )


def _told_apart(short: Sequence[str], full: Sequence[str]) -> list[str]:
    """A bot's name without its parameters, unless another bot has that too."""
    return [name if short.count(name) == 1 else whole for name, whole in zip(short, full, strict=True)]


def _version(result: Result) -> str:
    return one_line(result._manifest.versions.get("cyprus-sim", "")) if result._manifest else VERSION


def _bots(names: Sequence[str]) -> str:
    return listed(names, "and") if len(names) <= _MOST_NAMED else f"{len(names)} bots"


def _table(name: str, words: text_tables.Table, data: pd.DataFrame) -> Table:
    header = [words.corner, *(" ".join(heading) for heading, _ in words.columns)]
    rows = zip(words.labels, *(cells for _, cells in words.columns), strict=True)
    cells = [[one_line(cell) for cell in row] for row in rows]
    return Table(name, one_line(words.title), [one_line(each) for each in header], cells, data)
