"""Workers on many machines, behind a Dask scheduler."""

import contextlib
import itertools
import logging
import pickle
import re
import threading
import time
import uuid
import warnings
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, Future, wait
from typing import Any, TypeAlias

from cyprus_sim._base.errors import BotError, CyprusError, InputError, one_line
from cyprus_sim._base.words import listed, quoted
from cyprus_sim._tournament import worker
from cyprus_sim._tournament.job import JobFunction, Plan, play_deals
from cyprus_sim._tournament.pool import LONGEST_WARM_UP

Scheduler: TypeAlias = Any  # an address such as "tcp://head:8786", or a `distributed.Client`

_SECONDS_TO_CONNECT = 6.0
_SECONDS_TO_ANSWER = 60.0
_SECONDS_TO_CANCEL = 0.5  # and as long again to close: someone who has pressed Ctrl-C is waiting
_SECONDS_FOR_FIRST_WORKER = 10.0
_SECONDS_FOR_NEW_WORKER = 300.0
_SECONDS_BETWEEN_COUNTS = 1.0
_SHORTEST_JOB, _USUAL_JOB, _LONGEST_JOB = 0.1, 2.0, 60.0  # seconds
_JOBS_A_SECOND = 100  # what a scheduler, and the process that merges the sums, handle with ease
_ADDRESS = re.compile(r"(?:(?:tcp|tls|wss?|ucxx?)://)?(?:[\w.-]+|\[[\w:.%]+\]):(\d{1,5})/?|inproc://\S+")
# A job is this text and plain values. So the scheduler needs no cyprus-sim, and a worker with another
# release or another Python can still say so, where a pickled function would fail to load.
_JOB = "__import__('importlib').import_module('cyprus_sim._tournament.worker').on_cluster(*arguments)"


class ClusterPool:
    """The plan is a task on which every job depends: each worker fetches it, and none is its only keeper."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._is_ours = isinstance(scheduler, str)
        self._client = _connect(scheduler.strip()) if self._is_ours else _checked(scheduler)
        self._address = self._client.scheduler.address
        self._executor = self._client.get_executor(pure=False)
        self._plan: Any = None
        self._suspects: list[str] = []  # the bots that could end a worker
        self._numbers = itertools.count()
        self._threads: dict[str, int] = {}  # by worker, when there last were any
        self._counted_at = self._found_at = 0.0  # when the workers were last counted, and last found
        self._patience = _SECONDS_FOR_FIRST_WORKER  # how long it may be without any

    @property
    def size(self) -> int:
        return max(sum(self._threads.values()), 1)

    @property
    def most_jobs(self) -> int:
        """An adaptive cluster wants a thread for every 5 s of jobs that are out, so this lets it triple."""
        return 8 * self.size

    @property
    def job_seconds(self) -> tuple[float, float]:
        spacing = min(self.size / _JOBS_A_SECOND, _LONGEST_JOB)
        return max(_SHORTEST_JOB, spacing / 10), max(_USUAL_JOB, spacing)

    def load(self, plan: Plan) -> None:
        """Makes this the plan of later jobs, and returns when the workers have loaded its code."""
        packed = worker.packed_for_cluster(plan)
        self._suspects = [quoted(entrant.name) for entrant in plan.entrants if entrant.runs_outside_python]
        self._found_at = time.monotonic()
        self.watch()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")  # scattered data dies with its worker
            self._plan = self._client.submit(bytes, packed, key=f"cyprus-plan-{uuid.uuid4().hex}")
        while not self._threads:
            time.sleep(0.1)
            self.watch()
        loading = {
            self.submit(play_deals, range(0), workers=[address], allow_other_workers=True)
            for address in self._threads
        }
        deadline = time.monotonic() + LONGEST_WARM_UP
        while loading and time.monotonic() < deadline:
            done, loading = wait(loading, _SECONDS_BETWEEN_COUNTS, FIRST_EXCEPTION)
            for future in done:
                future.result()
            self.watch()

    def submit(self, function: JobFunction, deals: range, **placing: object) -> Future[worker.Outcome]:
        if self._client.status != "running":
            raise self._lost()
        request = {**worker.versions(), "function": pickle.dumps(function)}
        scope = {"arguments": [request, self._plan, deals.start, deals.stop]}
        key = (self._plan.key.replace("plan", "job"), next(self._numbers))
        outcome: Future[worker.Outcome] = Future()
        outcome.set_running_or_notify_cancel()
        job = self._executor.submit(eval, _JOB, scope, key=key, **placing)
        job.add_done_callback(lambda job: self._settle(job, outcome))
        return outcome

    def watch(self) -> None:
        """Counts the workers, and raises if the jobs that are out can no longer end."""
        now = time.monotonic()
        if self._threads and now - self._counted_at < _SECONDS_BETWEEN_COUNTS:
            return
        self._counted_at = now
        if threads := self._ask(_SECONDS_TO_ANSWER, self._client.nthreads):
            self._threads = threads
            self._found_at = now
            self._patience = _SECONDS_FOR_NEW_WORKER
        elif now - self._found_at > self._patience:
            self._give_up_unless_workers_may_come()

    def _give_up_unless_workers_may_come(self) -> None:
        """A cluster manager, such as one for a job queue, starts its workers only once there are tasks."""
        lack = f"the scheduler at {self._address} has no workers"
        if self._patience == _SECONDS_FOR_NEW_WORKER or not self._has_manager():
            raise InputError(f"{lack}: start some with `dask worker ADDRESS`")
        self._patience = _SECONDS_FOR_NEW_WORKER
        warnings.warn(f"{lack} yet; waiting up to {self._patience:.0f} s for its cluster", stacklevel=2)

    def _has_manager(self) -> bool:
        return bool(self._ask(_SECONDS_TO_ANSWER, self._client.get_metadata, "cluster-manager-info", None))

    def stuck(self) -> None:
        """A cluster's workers do not say which bot they are running."""

    def stop(self) -> None:
        """Cancelling the plan cancels its jobs. One that has begun runs to its end, and is discarded."""
        plan, self._plan = self._plan, None
        if plan is not None:
            with contextlib.suppress(CyprusError):
                self._ask(_SECONDS_TO_CANCEL, self._client.cancel, [plan])

    def close(self) -> None:
        self.stop()
        if self._is_ours:
            from distributed.utils import silence_logging_cmgr

            # If the scheduler has gone, Dask would add a traceback to the line that says so.
            with silence_logging_cmgr(logging.CRITICAL):
                closing = threading.Thread(target=self._disconnect, daemon=True)
                closing.start()
                closing.join(_SECONDS_TO_CANCEL)

    def _disconnect(self) -> None:
        """It sets no timeout, as Dask logs a traceback when one runs out."""
        with contextlib.suppress(Exception):
            self._client.close(timeout=None)

    def _ask(self, seconds: float, question: Callable[..., Any], *arguments: object) -> Any:
        if self._client.status != "running":
            raise self._lost()
        try:
            return self._client.sync(question, *arguments, callback_timeout=seconds)
        except Exception as error:
            raise self._lost() from error

    def _settle(self, job: Future[Any], outcome: Future[worker.Outcome]) -> None:
        error = self._lost() if job.cancelled() else job.exception()
        if error is None:
            outcome.set_result(job.result())
        elif isinstance(error, CyprusError):
            outcome.set_exception(error)
        else:
            plain = self._in_plain_words(error)
            plain.__cause__ = error
            outcome.set_exception(plain)

    def _in_plain_words(self, error: BaseException) -> CyprusError:
        from distributed import KilledWorker

        if isinstance(error, KilledWorker):
            suspect = f"bot {listed(self._suspects)}" if self._suspects else "a bot"
            return BotError(
                f"the cluster's workers keep dying; they may be out of memory, or {suspect} crashes them: "
                "see their logs, or try workers=1 without a scheduler"
            )
        if isinstance(error, ImportError):
            return InputError(
                f"a worker cannot load cyprus-sim ({one_line(error)}): "
                'install it on every worker, with pip install ".[cluster]"'
            )
        if self._client.status != "running":
            return self._lost()
        return CyprusError(f"a job failed on the cluster ({one_line(error)}): see the workers' logs")

    def _lost(self) -> CyprusError:
        return CyprusError(
            f"the scheduler at {self._address} has gone, or has dropped the jobs: check it, and run again; "
            "a run that has an out folder resumes"
        )


def _client_class() -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            'a scheduler needs Dask: in the folder of cyprus-sim, run pip install ".[cluster]"'
        ) from None
    return Client


def _checked(client: Any) -> Any:
    if not isinstance(client, _client_class()):
        raise _not_a_scheduler(client)
    if client.asynchronous:
        raise InputError("an asynchronous Dask client cannot be used: give its scheduler's address")
    if client.status != "running":
        raise InputError("the Dask client is closed: make a new one, or give the scheduler's address")
    return client


def _not_a_scheduler(value: object) -> InputError:
    return InputError(
        f"scheduler must be an address such as tcp://HOST:8786, or a Dask client, not {quoted(value)}"
    )


def _connect(address: str) -> Any:
    """Connects in a thread, as Dask waits for ever on a port that accepts and then says nothing."""
    parts = _ADDRESS.fullmatch(address)
    if not parts or not 0 < int(parts[1] or 1) < 2**16:
        raise _not_a_scheduler(address)
    client_class = _client_class()
    attempt: Future[Any] = Future()

    def connect() -> None:
        try:
            client = client_class(address.rstrip("/"), timeout=_SECONDS_TO_CONNECT, set_as_default=False)
            attempt.set_result(client)
        except Exception as error:
            attempt.set_exception(error)

    threading.Thread(target=connect, daemon=True).start()
    try:
        return attempt.result(_SECONDS_TO_CONNECT + 1)
    except Exception as error:
        attempt.add_done_callback(lambda late: late.exception() or late.result().close())
        cause = "" if isinstance(error, OSError) else f" ({one_line(error)})"
        raise InputError(
            f"no Dask scheduler answers at {address}{cause}: check the address, or start `dask scheduler`"
        ) from error
