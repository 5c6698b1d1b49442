"""`why.json`: a comparison's explanation, which does not depend on how long the comparison is."""

from typing import Any, ClassVar, Self

from cyprus_sim._store.cautions import Caution, DamagedFileError
from cyprus_sim._store.folders import check_free
from cyprus_sim._store.stored_run import StoredRun
from cyprus_sim._store.versioned import Versioned, checksum_of
from cyprus_sim._why.result import TABLES


class WhyFile(Versioned):
    FILE: ClassVar[str] = "why.json"
    checksum: str  # ties it to its run
    why: dict[str, Any]

    @classmethod
    def of(cls, run: StoredRun, why: dict[str, Any]) -> Self:
        return cls(checksum=checksum_of([run.manifest.run, why]), why=why)


def stored_why(run: StoredRun) -> dict[str, Any] | None:
    """`None` for a run that was never explained, or whose explanation is damaged."""
    if WhyFile.FILE not in run.manifest.files:
        return None
    try:
        file = WhyFile.read(run.folder)
    except DamagedFileError:
        return None
    return file.why if file.checksum == WhyFile.of(run, file.why).checksum else None


def why_cautions(run: StoredRun) -> list[Caution]:
    if WhyFile.FILE not in run.manifest.files or stored_why(run):
        return []
    path = run.folder / WhyFile.FILE
    return [Caution([path, " is missing, damaged or edited"], "compare with --why to write it again")]


def check_room_for_why(run: StoredRun) -> None:
    """Refuses a user's files that an explanation would replace, before it is worked out."""
    names = [WhyFile.FILE, *(f"{name}.csv" for name in TABLES)]
    check_free(run.folder, [name for name in names if name not in run.manifest.files])
