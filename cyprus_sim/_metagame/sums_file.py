"""`sums.json`: all that a metagame has played."""

from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import BaseModel

from cyprus_sim._metagame.playing import Played
from cyprus_sim._metagame.tally import Tally
from cyprus_sim._store.cautions import EditedError
from cyprus_sim._store.versioned import Versioned, checksum_of


class FirstJob(BaseModel, frozen=True):
    """A few deals that are quick to play again, to see whether the bots still play as they did."""

    deals: int
    checksum: str

    @classmethod
    def of(cls, tally: Tally) -> Self:
        return cls(deals=tally.deals, checksum=checksum_of(tally.values))


class SumsFile(Versioned):
    FILE: ClassVar[str] = "sums.json"
    run: str  # the mark of its manifest
    seconds: float
    workers: int
    first_job: FirstJob
    checksum: str
    deals: int
    totals: list[int]
    products: list[int]

    @classmethod
    def of(cls, run: str, played: Played, first_job: FirstJob) -> Self:
        tally = played.tally
        return cls(
            run=run,
            seconds=played.seconds,
            workers=played.workers,
            first_job=first_job,
            checksum=checksum_of([run, tally.deals, tally.values, tally.products]),
            deals=tally.deals,
            totals=tally.values,
            products=tally.products,
        )

    @property
    def played(self) -> Played:
        return Played(Tally(self.deals, self.totals, self.products), self.seconds, self.workers)

    def check(self, path: Path, content: dict[str, Any]) -> None:
        if self.checksum != checksum_of([self.run, self.deals, self.totals, self.products]):
            raise EditedError.of([path, " has been changed since it was written"], "restore it from a copy")

    def text(self) -> str:
        return self.model_dump_json() + "\n"
