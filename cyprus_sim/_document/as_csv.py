"""Tables as CSV, in which users' text stays text when a spreadsheet opens the file."""

import csv
import io
import numbers
from typing import TYPE_CHECKING

from cyprus_sim._document.blocks import Table

if TYPE_CHECKING:
    import pandas as pd

_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")  # also at full width


def as_csv(table: Table) -> str:
    if table.data:
        return csv_text(table.data())
    import pandas as pd

    return csv_text(pd.DataFrame(table.rows, columns=table.header))


def csv_text(table: "pd.DataFrame") -> str:
    """The table without its index. Text is quoted, numbers keep every digit, and a missing one is empty."""
    cells = table.astype(object).where(table.notna(), "")
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(map(_cell, table.columns))
    writer.writerows(map(_cell, row) for row in cells.itertuples(index=False, name=None))
    # Without the byte-order mark, Excel takes UTF-8 for the system's own code page.
    return text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, numbers.Real):
        return value
    text = str(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) or text.startswith(("\t", "\r")) else text
