"""A table as a `tabular` for booktabs, which compiles with any engine and font encoding."""

import re
import unicodedata
from collections.abc import Iterable

from pylatexenc import latexencode

from cyprus_sim._document.blocks import Table

# pylatexenc's other macros may need a package or a font encoding, and some give the wrong letter.
_PORTABLE = {*map(chr, range(256)), *"łŁœŒ…€\u0131\u2013\u2014\u2018\u2019“”"} - set("«»ÐðÞþ")
_MACROS = latexencode.get_builtin_uni2latex_dict()
_SIGNS = {
    **{code: macro for code, macro in _MACROS.items() if chr(code) in _PORTABLE},
    **{ord(sign): f"{{{sign}}}" for sign in "[]*"},  # at the start of a row, `\\` would take them
    ord("|"): r"\textbar",
    ord('"'): r"\texttt{\char34}",
    ord("`"): r"\textasciigrave",
    ord("±"): r"$\pm$",
    ord("\N{MINUS SIGN}"): "$-$",
}
_MARKS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
_ACCENTS = dict(zip(_MARKS, "`'^~=u.\"rHvc", strict=True))


def as_latex(table: Table) -> str:
    numeric = table.numeric
    alignment = "".join("r" if is_figure else "l" for is_figure in numeric)
    lines = [f"% {_text(table.caption)}"] if table.caption else []
    lines += [r"% Needs \usepackage{booktabs}", rf"\begin{{tabular}}{{{alignment}}}"]
    lines += [r"  \toprule", _row(table.header), r"  \midrule"]
    lines += [_row(map(_with_minus, row, numeric)) for row in table.rows]
    lines += [r"  \bottomrule", r"\end{tabular}"]
    return "\n".join(lines) + "\n"


def _row(cells: Iterable[str]) -> str:
    return f"  {' & '.join(map(_text, cells))} \\\\"


def _with_minus(cell: str, is_figure: bool) -> str:
    return cell.replace("-", "\N{MINUS SIGN}") if is_figure and cell != "-" else cell


def _text(text: str) -> str:
    return re.sub(r"([-',])(?=\1)", r"\1{}", _ENCODER.unicode_to_latex(text))  # the braces part a ligature


def _other_letter(letter: str) -> str:
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    # XeLaTeX and LuaLaTeX take any letter. pdfLaTeX would stop, so it gets the letter's number.
    return rf"\ifdefined\Umathcode {letter}\else{{[U+{ord(letter):04X}]}}\fi{{}}"


_ENCODER = latexencode.UnicodeToLatexEncoder(
    conversion_rules=[latexencode.UnicodeToLatexConversionRule(latexencode.RULE_DICT, _SIGNS)],
    replacement_latex_protection="braces-after-macro",
    unknown_char_policy=_other_letter,
    unknown_char_warning=False,
)
