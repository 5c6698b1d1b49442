"""The libraries that only an extra installs."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def from_extra(extra: str) -> Iterator[None]:
    """Round the imports of an extra's libraries: one that is missing names the install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this adapter needs the module {error.name}: "
            f'in the folder of cyprus-sim, run pip install ".[{extra}]"',
            name=error.name,
        ) from None
