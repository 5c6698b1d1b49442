"""`why.json`: a comparison's explanation, which does not depend on how long the comparison is."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._store.manifest import Manifest, checksum_of

WHY = "why.json"
FORMAT = 1


class DamagedWhyError(InputError):
    """The file is missing, or is not as it was written."""


def why_json(manifest: Manifest, why: Mapping[str, Any]) -> str:
    content = {"format": FORMAT, "checksum": checksum_of([manifest.run, why]), "why": why}
    return json.dumps(content, indent=1, allow_nan=False) + "\n"


def read_why(folder: Path, manifest: Manifest) -> dict[str, Any] | None:
    """`None` for a run that was never explained."""
    if WHY not in manifest.files:
        return None
    name = file_name(folder / WHY)
    try:
        content = json.loads((folder / WHY).read_bytes())
        is_newer = content["format"] > FORMAT
        if not is_newer and content["checksum"] == checksum_of([manifest.run, content["why"]]):
            return dict(content["why"])
    except (OSError, ValueError, RecursionError, KeyError, TypeError):
        is_newer = False
    if is_newer:
        raise InputError(
            f"{name} is of format {content['format']}, from a newer cyprus-sim; upgrade to read it"
        )
    raise DamagedWhyError(f"{name} is missing, damaged or edited; compare with --why to write it again")


def sound_why(folder: Path, manifest: Manifest) -> dict[str, Any] | None:
    """`None` also where it is damaged."""
    try:
        return read_why(folder, manifest)
    except DamagedWhyError:
        return None
