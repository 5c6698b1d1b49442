"""Users' annotations, which from Python 3.14 may name what only a type checker imports."""

import inspect
import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any


def signature(function: Callable[..., Any], follow_wrapped: bool = True) -> inspect.Signature:
    """As `inspect.signature`, but an annotation that cannot be worked out raises nothing."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, follow_wrapped=follow_wrapped, annotation_format=Format.FORWARDREF)
    return inspect.signature(function, follow_wrapped=follow_wrapped)


def settle_annotations(value: object) -> None:
    """Turns a function's annotations into text if they cannot be worked out, as cloudpickle reads them."""
    if sys.version_info >= (3, 14) and isinstance(value, FunctionType):
        from annotationlib import Format, get_annotations

        try:
            get_annotations(value)
        except NameError:
            value.__annotations__ = get_annotations(value, format=Format.STRING)
