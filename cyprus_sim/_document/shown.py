"""`Shown`: the base of every result."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from cyprus_sim._document.as_cell import as_cell
from cyprus_sim._document.as_text import as_text
from cyprus_sim._document.blocks import Block


class Shown(ABC):
    """A result that says once what it shows. `print` and Jupyter both write those blocks."""

    @abstractmethod
    def _blocks(self) -> Iterable[Block]:
        """Nothing in them may depend on the clock, or on the number of workers."""

    def _text(self) -> str:
        return as_text(self._blocks())

    def __repr__(self) -> str:
        return self._text()

    def _repr_html_(self) -> str | None:
        return as_cell(list(self._blocks()))
