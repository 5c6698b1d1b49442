"""A table as a `tabular` for booktabs, which compiles with any engine and font encoding."""

import unicodedata

from cyprus_sim._document.blocks import Table

_SIGNS = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    **{sign: f"{{{sign}}}" for sign in "[]*"},  # at the start of a row, `\\` would take them
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    "\xa0": "~",
    "±": r"$\pm$",
    "\u00d7": r"$\times$",
    "\u2212": "$-$",
    "\u2013": "--",
    "\u2014": "---",
    "\u2018": "`",
    "\u2019": "'",
    "\u201c": "``",
    "\u201d": "''",
    "ß": r"\ss{}",
    "æ": r"\ae{}",
    "Æ": r"\AE{}",
    "ø": r"\o{}",
    "Ø": r"\O{}",
    "ł": r"\l{}",
    "Ł": r"\L{}",
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)


def as_latex(table: Table) -> str:
    numeric = table.numeric

    def line(cells: list[str]) -> str:
        return f"  {' & '.join(cells)} \\\\"

    rows = [
        line(
            [
                _text(cell.replace("-", "\u2212") if is_figure and cell != "-" else cell)
                for cell, is_figure in zip(row, numeric, strict=True)
            ]
        )
        for row in table.rows
    ]
    lines = [
        *([f"% {_text(table.caption)}"] if table.caption else []),
        r"% Needs \usepackage{booktabs}",
        rf"\begin{{tabular}}{{{''.join('r' if each else 'l' for each in numeric)}}}",
        r"  \toprule",
        line([_text(each) for each in table.header]),
        r"  \midrule",
        *rows,
        r"  \bottomrule",
        r"\end{tabular}",
    ]
    return "\n".join(lines) + "\n"


def _text(text: str) -> str:
    letters = unicodedata.normalize("NFC", text)
    return "".join(
        _letter(each, following) for each, following in zip(letters, [*letters[1:], ""], strict=False)
    )


def _letter(letter: str, following: str) -> str:
    if letter in _SIGNS:
        return _SIGNS[letter]
    if letter.isascii():
        return letter + "{}" * (letter == following and letter in "-',")  # no ligature
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    # XeLaTeX and LuaLaTeX take any letter. pdfLaTeX would stop, so it gets the letter's number.
    return rf"\ifdefined\Umathcode {letter}\else{{[U+{ord(letter):04X}]}}\fi{{}}"
