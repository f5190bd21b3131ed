"""The stages of `sitegen evaluate`: plan, measure, merge and write."""

from collections.abc import Callable, Collection
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

import msgspec

from sitegen.cache.store import Cache
from sitegen.cache.workers import BYTES_PER_JOB, map_batches
from sitegen.datasets import fetching
from sitegen.errors import Problem, Report, SiteError
from sitegen.methods import neural_files
from sitegen.methods.catalog import METHODS, NEURAL, PEERS
from sitegen.methods.peers import TOOLS
from sitegen.methods.recipes import SEED
from sitegen.site.folder import read_results
from sitegen.site.results import RESULTS_FILE, Results, Run, parse_results
from sitegen.site.settings import Config
from sitegen.sources import read_config
from sitegen.study.comparison import against_the_best
from sitegen.study.corpus import Setup
from sitegen.study.folds import FOLDS
from sitegen.study.own_data import declared_datasets
from sitegen.study.plan import Job, plan
from sitegen.study.recording import SHIPPED_RESULTS, merge, without, write_results
from sitegen.support.atomic import replacing
from sitegen.support.digests import code_digest, key_of
from sitegen.support.locks import exclusive

LIBRARIES = ("sitegen-reviews", "nltk", "numpy", "scikit-learn")
Say = Callable[[str], None]


def evaluate(
    root: Path,
    sections: Collection[str],
    methods: Collection[str],
    report: Report,
    say: Say,
    shipped: bool,
) -> Results:
    """Measure the sections as far as their data is here, and give what is new. The rest stays.

    If any `methods` are given, only those are measured on held-out text and timed.
    """
    config = Config() if shipped else read_config(root)
    own = declared_datasets(root, config, report)
    earlier = parse_results(SHIPPED_RESULTS.read_bytes() if shipped else read_results(root))
    jobs = _possible_jobs(sections, methods or METHODS | PEERS, [*own], say)
    workspace = Cache(root)
    workspace.create()
    with exclusive(workspace.folder / "study"):
        found = run_jobs(jobs, Setup(Config(swn=config.swn), own), workspace.folder / "study", say)
    stale = [
        d.id for d in earlier.datasets if d.about.own and ("own" in sections or d.id not in own)
    ]
    settings = {"folds": FOLDS, "seed": SEED, **config.swn.model_dump()}
    versions = {library: version(library) for library in LIBRARIES}
    runs = tuple(Run(job.section, shipped, settings, versions) for job in jobs)
    results = merge(without(earlier, stale), found, Results(runs=runs))
    write_results(SHIPPED_RESULTS if shipped else root / RESULTS_FILE, results)
    return found


def run_jobs(jobs: list[Job], setup: Setup, folder: Path, say: Say) -> Results:
    """Run the jobs whose results the folder does not yet hold, and merge them all."""
    fingerprint = cache(fetching.fingerprint)
    own = {name: key_of(examples) for name, examples in setup.own.items()}
    code = code_digest(), [*map(version, LIBRARIES)], setup.config.swn.model_dump()

    def file_of(job: Job) -> Path:
        data = [*map(own.get, job.datasets)], [*map(fingerprint, job.downloads)]
        key = key_of(code, data, job.experiment.__name__, job.arguments)
        return folder / f"{job.section}.{key}.json"

    files = {job: file_of(job) for job in jobs}
    pending = [job for job in jobs if not _stored(files[job])]
    if len(pending) < len(jobs):
        say(f"Resuming: {len(jobs) - len(pending)} of {len(jobs)} jobs are already done.")
    fetching.check_sound(name for job in pending for name in job.downloads)
    # Every job is long enough to be a batch of its own.
    list(
        map_batches(
            partial(_run, setup, files), dict.fromkeys(pending, BYTES_PER_JOB), "Evaluating"
        )
    )
    _prune(folder, files)
    found = merge(*filter(None, map(_stored, files.values())))
    return msgspec.structs.replace(found, results=against_the_best(found.results))


def _possible_jobs(
    sections: Collection[str], methods: Collection[str], own: list[str], say: Say
) -> list[Job]:
    """Plan the sections, less whatever needs data or an extra that is not here."""
    lacking = _lacking_extras()
    peers = [peer for peer in PEERS if peer not in lacking]
    planned = plan(own, peers, [method for method in methods if method not in lacking])
    jobs = [job for job in planned if job.section in sections]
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
    if any(job.section in ("held-out", "aspects", "speed") for job in possible):
        for method in filter(lacking.get, methods):
            name = (METHODS | PEERS)[method].name
            say(f"Skipping {name}: install sitegen with the extra `{lacking[method]}`.")
    return possible


def _lacking_extras() -> dict[str, str]:
    """Name the extra that each method lacks, if any."""
    lacking = {name: "peers" for name, tool in TOOLS.items() if not tool.is_installed()}
    return lacking if neural_files.is_installed() else lacking | {NEURAL: "neural"}


def _run(setup: Setup, files: dict[Job, Path], jobs: list[Job]) -> None:
    for job in jobs:
        with replacing(files[job]) as file:
            file.write_bytes(msgspec.json.encode(job.experiment(setup, *job.arguments)))


def _prune(folder: Path, files: dict[Job, Path]) -> None:
    """Keep the jobs just run, and the latest of the sections that were not."""
    sections, kept = {job.section for job in files}, set(files.values())
    for file in folder.glob("*.json"):
        if file not in kept and file.name.partition(".")[0] in sections:
            file.unlink()


def _stored(file: Path) -> Results | None:
    try:
        return msgspec.json.decode(file.read_bytes(), type=Results)
    except (FileNotFoundError, msgspec.DecodeError):
        return None
