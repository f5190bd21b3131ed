"""Settings for a process that is ours alone: the command's, or a worker's."""

import gc
import os


def tune_process() -> None:
    # Our matrices are small: more threads would only spin. Work is spread by process instead.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Analysis makes millions of small records and no cycles, so frequent collection is a waste.
    gc.set_threshold(200_000, 20, 20)
