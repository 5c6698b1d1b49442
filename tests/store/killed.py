"""Plays a run in forked processes, and kills ten of them at random moments. A fork starts at once."""

import os
import random
import signal
import sys
import time
from pathlib import Path

from cyprus_sim._store import parts, run_writer
from tests.store.helpers import stored


def main(folder, keep_hands):
    run_writer._SAVE_SECONDS, run_writer._PLAY_PER_SAVE, parts._LEAST_SECONDS = 0, 0, 0.05
    stored(folder / "warm", keep_hands=keep_hands)
    moments = random.Random(1)
    for _ in range(10):
        if (child := os.fork()) == 0:
            try:
                stored(folder / "run", 10**12, keep_hands=keep_hands)
            finally:
                os._exit(1)
        time.sleep(moments.uniform(0.02, 0.3))
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] == "True")
