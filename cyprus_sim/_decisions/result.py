"""`Decisions`: a table of decisions that lies in a folder."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cyprus_sim._base.words import one_of, plural
from cyprus_sim._chapters.bot_arguments import BotArguments
from cyprus_sim._chapters.brief import Brief
from cyprus_sim._chapters.cast import StoredCast
from cyprus_sim._chapters.reportable import Chapter, Reportable
from cyprus_sim._decisions.request import CHOSEN, Request
from cyprus_sim._document.blocks import Block, Facts, Finding, Paragraph
from cyprus_sim._game.rules import Rules
from cyprus_sim._stats.design import Design
from cyprus_sim._store.deal_files import DealFiles

if TYPE_CHECKING:
    import pandas as pd


class Decisions(Reportable):
    """What `decisions` has written to a folder. None of its rows is in memory until `read`."""

    def __init__(self, design: Design, request: Request, files: DealFiles, cast: StoredCast) -> None:
        self._design, self._request, self._cast = design, request, cast
        self._folder = files.folder
        self._notes = dict(sorted(files.notes.items()))

    @property
    def path(self) -> Path:
        """The folder of Parquet files, which pandas, Polars and DuckDB read as one table."""
        return self._folder

    @property
    def rules(self) -> Rules:
        """The rules that were played."""
        return self._design.rules

    @property
    def seed(self) -> int:
        """The seed that repeats the run."""
        return self._design.seed

    @property
    def hands(self) -> int:
        """How many hands were played."""
        return sum(note["hands"] for note in self._notes.values())

    @property
    def rows(self) -> int:
        """How many rows they gave."""
        return sum(note["rows"] for note in self._notes.values())

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        request, design = self._request, self._design
        bots = request.headings(design.names, design.in_matches)
        return [*request.own_columns(design.in_matches), *request.features, *bots]

    def read(self, columns: str | Sequence[str] | None = None, filters: Any = None) -> "pd.DataFrame":
        """The table, or only some `columns`. `filters` are those of `pandas.read_parquet`."""
        import pandas as pd

        typed = [columns] if isinstance(columns, str) else columns
        names = None if typed is None else [one_of("column", name, self.columns) for name in typed]
        files: Any = list(map(str, self._notes))
        return pd.read_parquet(files, columns=names, filters=filters)

    def _blocks(self) -> Iterable[Block]:
        design, request = self._design, self._request
        where = "in every seat" if design.field is None else f"against {design.field}"
        moves = "the move played" if request.moves == CHOSEN else "each legal move"
        turns = "at every turn" if request.forced else "wherever there is a choice"
        facts = {"Rules": str(design.rules), "Format": f"{design.names[0]} {where}", "Seed": str(design.seed)}
        yield Facts({**facts, "Rows": f"{moves}, {turns}"})
        yield Paragraph(", ".join(self.columns), "Columns")
        yield Finding(f"{plural(self.hands, 'hand')} gave {plural(self.rows, 'row')} of decisions.")

    def _chapter(self, bots: BotArguments) -> Chapter:
        title = f"Decisions of {self._design.names[0]}"
        noted = f"The moves of {self._design.names[0]} were noted in {plural(self.hands, 'hand')}, for study."
        return Chapter(
            title,
            list(self._blocks()),
            rules=[self.rules],
            version=self._cast.version,
            bots=self._cast.described(self._design),
            brief=Brief(title, noted),
        )
