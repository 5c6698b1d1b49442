"""JSON files that say which version of their format they have."""

import hashlib
import json
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import BaseModel

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import file_name
from cyprus_sim._base.writing import write_atomically
from cyprus_sim._store.cautions import DamagedFileError

MANIFEST = "manifest.json"


class Versioned(BaseModel):
    """The content of a folder's `FILE`. A manifest also has a `kind`, by which `load` knows the folder.

    The default of `format` is the newest version that this release reads.
    """

    FILE: ClassVar[str] = MANIFEST
    format: int = 1

    @classmethod
    def read(cls, folder: Path) -> Self:
        path = folder / cls.FILE
        content = read_json(path)
        if content["format"] > cls.model_fields["format"].default:
            raise InputError(
                f"{file_name(path)} is of format {content['format']}, from a newer cyprus-sim; "
                "upgrade to read it"
            )
        try:
            found = cls.model_validate(content)
            found.check(path, content)
        except InputError:
            raise
        except (ValueError, KeyError, TypeError, RecursionError):
            raise damaged(path) from None
        return found

    def check(self, path: Path, content: dict[str, Any]) -> None:
        """Raises if the content that it was read from does not fit its checksums."""

    def text(self) -> str:
        return json.dumps(self.model_dump(), indent=1) + "\n"

    def save(self, folder: Path) -> None:
        write_atomically(folder / self.FILE, self.text())


def read_json(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError, RecursionError):
        raise damaged(path) from None
    except OSError as error:
        raise InputError(f"cannot read {file_name(path)}: {error.strerror or error}") from None
    if not (isinstance(content, dict) and isinstance(content.get("format"), int)):
        raise damaged(path)
    return content


def damaged(path: Path) -> DamagedFileError:
    way_out = "restore it, or choose another folder"
    return DamagedFileError.of([path, " is damaged, or is not from cyprus-sim"], way_out)


def checksum_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]
