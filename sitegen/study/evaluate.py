"""The stages of `sitegen evaluate`: plan, annotate, measure, merge and write."""

import shutil
from collections.abc import Callable, Collection, Iterable
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

import msgspec

from sitegen.cache.store import Cache
from sitegen.cache.workers import BYTES_PER_JOB, spread
from sitegen.datasets import fetching
from sitegen.datasets.labelled import SOURCES, read_dataset
from sitegen.datasets.readers import Example
from sitegen.errors import Problem, Report, SiteError
from sitegen.methods import neural_source
from sitegen.methods.catalog import PEERS
from sitegen.methods.trainable import SEED
from sitegen.site.results import RESULTS_FILE, Results, Run, parse_results
from sitegen.site.settings import Config
from sitegen.sources import read_config
from sitegen.study import peers
from sitegen.study.bench import Bench, store
from sitegen.study.experiments import against_the_best
from sitegen.study.folds import FOLDS
from sitegen.study.own_data import declared_datasets
from sitegen.study.plan import Job, plan
from sitegen.study.recording import SHIPPED_RESULTS, merge, read_results, without, write_results
from sitegen.support.atomic import replacing
from sitegen.support.digests import code_digest, key_of
from sitegen.support.locks import exclusive

T = TypeVar("T")
LIBRARIES = ("sitegen-reviews", "nltk", "numpy", "scikit-learn")


def evaluate(
    root: Path, sections: Collection[str], report: Report, say: Callable[[str], None], shipped: bool
) -> Results:
    """Measure the sections as far as their data is here, and give what is new. The rest stays."""
    config = Config() if shipped else read_config(root)
    own = declared_datasets(root, config, report)
    earlier = parse_results(SHIPPED_RESULTS.read_bytes() if shipped else read_results(root))
    jobs = _possible(
        [
            job
            for job in plan([*own], peers.installed(), neural_source.is_installed())
            if job.section in sections
        ],
        say,
    )
    workspace = Cache(root)
    workspace.create()
    with exclusive(workspace.folder / "study"):
        found = measure(jobs, own, config, workspace.folder / "study", say)
    stale = [
        d.id for d in earlier.datasets if d.about.own and ("own" in sections or d.id not in own)
    ]
    settings = {"folds": FOLDS, "seed": SEED, **config.swn.model_dump()}
    versions = {library: version(library) for library in LIBRARIES}
    runs = tuple(Run(job.section, shipped, settings, versions) for job in jobs)
    results = merge(without(earlier, stale), found, Results(runs=runs))
    write_results(SHIPPED_RESULTS if shipped else root / RESULTS_FILE, results)
    return found


def measure(
    jobs: list[Job],
    own: dict[str, list[Example]],
    config: Config,
    folder: Path,
    say: Callable[[str], None],
) -> Results:
    """Run the jobs whose findings the folder does not yet hold."""
    fingerprint = cache(fetching.fingerprint)
    code = code_digest(), [*map(version, LIBRARIES)]
    annotations = {
        name: folder
        / "annotations"
        / key_of(code, name, own.get(name) or fingerprint(SOURCES[name].download))
        for name in dict.fromkeys(name for job in jobs for name in job.datasets)
    }

    def file_of(job: Job) -> Path:
        data = [annotations[name].name for name in job.datasets], [*map(fingerprint, job.resources)]
        work = job.experiment.__name__, job.arguments, config.swn.model_dump()
        return folder / f"{key_of(code, data, work)}.json"

    files = {job: file_of(job) for job in jobs}
    pending = [job for job in jobs if not _finding(files[job])]
    if len(pending) < len(jobs):
        say(f"Resuming: {len(jobs) - len(pending)} of {len(jobs)} jobs are already done.")
    fetching.check_sound(name for job in pending for name in job.downloads)
    wanted = dict.fromkeys(name for job in pending for name in job.datasets)
    raw = [name for name in wanted if not annotations[name].exists()]
    _each(partial(_annotate, own, annotations), raw, "Annotating")
    _each(partial(_run, Bench(annotations, config.swn), files), pending, "Evaluating")
    shutil.rmtree(folder / "annotations", ignore_errors=True)
    found = merge(*filter(None, map(_finding, files.values())))
    return msgspec.structs.replace(found, results=against_the_best(found.results))


def _possible(jobs: list[Job], say: Callable[[str], None]) -> list[Job]:
    absent = fetching.missing(name for job in jobs for name in job.downloads)
    possible = [job for job in jobs if not set(job.downloads) & set(absent)]
    if not possible:
        declare = "declare a dataset of your own in sitegen.toml"
        fix = f"{fetching.to_fetch(absent)}, or {declare}" if absent else declare.capitalize()
        raise SiteError(Problem("", "There is no data to evaluate on", fix))
    if absent:
        say(
            f"Skipping {len(jobs) - len(possible)} of {len(jobs)} jobs whose data is not here; "
            f"any earlier figures for them stay. {fetching.to_fetch(absent)}."
        )
    lacking = [info.name for peer, info in PEERS.items() if peer not in peers.installed()]
    if lacking and any(job.section in ("held-out", "aspects", "speed") for job in possible):
        say(f"Skipping {' and '.join(lacking)}: install sitegen with the extra `peers`.")
    return possible


def _each(work: Callable[[list[T]], None], items: Iterable[T], description: str) -> None:
    """Every item is long enough to be a batch of its own."""
    list(spread(work, dict.fromkeys(items, BYTES_PER_JOB), description))


def _annotate(own: dict[str, list[Example]], files: dict[str, Path], names: list[str]) -> None:
    for name in names:
        store(own.get(name) or read_dataset(name), files[name])


def _run(bench: Bench, files: dict[Job, Path], jobs: list[Job]) -> None:
    for job in jobs:
        with replacing(files[job]) as file:
            file.write_bytes(msgspec.json.encode(job.experiment(bench, *job.arguments)))


def _finding(file: Path) -> Results | None:
    try:
        return msgspec.json.decode(file.read_bytes(), type=Results)
    except (FileNotFoundError, msgspec.DecodeError):
        return None
