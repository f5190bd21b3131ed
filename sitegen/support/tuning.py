"""Settings for a process that is ours alone: the command's, or a worker's."""

import gc
import os


def tune_process() -> None:
    # Our matrices are small: more threads would only spin. Work is spread by process instead.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Analysis makes millions of small records and no cycles, so frequent collection is a waste.
    gc.set_threshold(200_000, 20, 20)


def tune_worker() -> None:
    """joblib collects garbage between jobs, and would walk the same loaded models every time."""

    def spare_survivors(phase: str, collection: dict[str, int]) -> None:
        if phase == "stop" and collection["generation"] == 2:
            gc.freeze()

    tune_process()
    gc.callbacks.append(spare_survivors)
