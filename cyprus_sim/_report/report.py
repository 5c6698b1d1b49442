"""`report`: results, and the user's own text and figures, as one page."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, file_name, user_path
from cyprus_sim._base.words import quoted, truth
from cyprus_sim._document.as_csv import as_csv
from cyprus_sim._document.as_html import as_html
from cyprus_sim._document.as_latex import as_latex
from cyprus_sim._document.as_markdown import MarkdownPage
from cyprus_sim._document.document import Document
from cyprus_sim._document.plain_text import unused
from cyprus_sim._report.composing import compose
from cyprus_sim._report.contents import read_contents
from cyprus_sim._report.items import DEFAULT_PAGE, HTML, MARKDOWN, TABLES_SEAL, read_items
from cyprus_sim._store.sealed_files import SealedFile, save


def report(
    items: Any,
    out: FilePath | None = None,
    *,
    title: str | None = None,
    tables: bool = False,
    brief: bool = False,
    sections: str | Iterable[str] | None = None,
) -> Path:
    """Writes a page with each run's finding, plots, tables, bots, rules, method and command; gives its path.

    It runs no bot's code, and replaces no file but an unedited one of an earlier report.

    Args:
        items: One item or a list, shown in order: a `Result`, a `Comparison`, a `Tuning`, a sweep's table, a
            folder of one or several runs, Markdown text or a file of it, a matplotlib figure or axes, an
            image file or a DataFrame. A `str` is text if it has a line break, starts as a `#` heading, or is
            a sentence that ends in `.`, `!`, `?` or `:`. Any other must name a folder or a file.
        out: A name ending in `.html`, for one self-contained file, or in `.md`, for Markdown with its images
            beside it. By default `report.html`, in the first folder among the items or else the current one.
        title: By default the `#` heading that the items start with, or one made from the runs.
        tables: Whether to write every table as CSV and LaTeX too: for `paper.html`, into `paper-tables/`.
        brief: Whether to write for a reader who knows no statistics: each run's finding, one plot, its bots
            and its rules, all in plain words.
        sections: Which of these each run has: "findings", "plots", "tables", "bots", "rules", "method" and
            "commands". By default all, or the four of a brief report.
    """
    path = None if out is None else _read_out(out)
    wants_tables = truth("tables", tables)
    contents = read_contents(sections, brief)
    if title is not None and not isinstance(title, str):
        raise InputError(f"title must be text, not {quoted(title)}")
    found, folder = read_items(items, path)
    path = path or (folder or Path()) / DEFAULT_PAGE
    document = compose(found, title, contents, fits_phones=path.suffix.lower() in HTML)
    files = [_page(document, path)]
    if wants_tables:
        files.append(_tables(document, tables_folder(path)))
    save(*files)
    return path


def tables_folder(out: Path) -> Path:
    return out.with_name(f"{out.stem}-tables")


def _read_out(out: object) -> Path:
    name = os.fspath(out) if isinstance(out, str | os.PathLike) else ""
    if "\0" in name or Path(name).suffix.lower() not in (*HTML, *MARKDOWN):
        hint = "; for a PDF, print the page from a browser" if name.lower().endswith(".pdf") else ""
        raise InputError(
            f"out must be a file name that ends in .html or .md, not {quoted(file_name(name) or out)}{hint}"
        )
    return user_path(name)


def _page(document: Document, path: Path) -> SealedFile:
    if path.suffix.lower() in HTML:
        return SealedFile("report", path, as_html(document))
    page = MarkdownPage(document, path)
    return SealedFile("report", path, page.text, page.images, page.in_place)


def _tables(document: Document, folder: Path) -> SealedFile:
    files: dict[str, bytes] = {}
    for table in document.tables:
        name = unused(table.name, [file.rpartition(".")[0] for file in files])
        files[f"{name}.csv"] = as_csv(table).encode(errors="backslashreplace")
        files[f"{name}.tex"] = as_latex(table).encode()
    text = "The files here that the next report may replace.\n"
    return SealedFile("report", folder / TABLES_SEAL, text, files)
