"""The libraries that only an extra installs."""

from collections.abc import Iterator
from contextlib import contextmanager

from cyprus_sim._base.errors import CyprusError


class MissingExtraError(CyprusError, ModuleNotFoundError):
    """A library is not installed. The message names the command that installs it."""


@contextmanager
def from_extra(extra: str, user: str = "this adapter") -> Iterator[None]:
    """Round the imports of an extra's libraries. `user` is what needs them."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{user} needs the module {error.name}: "
            f'in the folder of cyprus-sim, run pip install ".[{extra}]"',
            name=error.name,
        ) from None
