"""The work of `sitegen evaluate`: run the experiments, and write their figures to results.json."""

from collections.abc import Callable, Collection, Iterable
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

import msgspec

from sitegen.cache.store import Cache
from sitegen.cache.workers import BYTES_PER_JOB, map_batches
from sitegen.datasets import fetching
from sitegen.errors import Problem, Report, SiteError
from sitegen.methods import neural_files
from sitegen.methods.loading import digest_methods
from sitegen.methods.peers import TOOLS
from sitegen.methods.recipes import SEED
from sitegen.model import DISTILLED
from sitegen.site.folder import read_results
from sitegen.site.matrix import MATRIX_FILE, parse_matrix
from sitegen.site.methods import METHODS, NEURAL, PEERS
from sitegen.site.results import CHECKED, RESULTS_FILE, Results, Run, parse_results
from sitegen.site.settings import CONFIG_FILE, Config
from sitegen.sources import read_config, read_text
from sitegen.study.comparison import against_the_best
from sitegen.study.corpus import PRETRAINED, Setup
from sitegen.study.folds import FOLDS
from sitegen.study.own_data import check_classifiers, declared_datasets
from sitegen.study.own_opinions import score_own_opinions
from sitegen.study.plan import READY_MADE, Job, plan, plan_own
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
    """Run the chosen experiments, update the site's results.json, and return the new figures.

    `sections` names groups of experiments, such as "comparison". An experiment whose data is
    missing is skipped. The groups "held-out" and "speed" run only the given `methods`. If `shipped`
    is true, the results.json inside the sitegen package is updated instead.
    """
    config = Config() if shipped else read_config(root)
    earlier = parse_results(SHIPPED_RESULTS.read_bytes() if shipped else read_results(root))
    public = Setup(Config(swn=config.swn), {})
    with_own = "own" in sections and not shipped
    own, opinions = _prepare_own(root, config, report) if with_own else (public, Results())

    # Drop the old figures of a site's dataset if it is measured again, or is no longer declared.
    kept = set() if with_own else {CHECKED, *(dataset.name for dataset in config.datasets)}
    stale = [d.id for d in earlier.datasets if d.about.own and d.id not in kept]

    planned = [*_public_jobs(sections, methods, say), *plan_own(own.own, own.config)]
    jobs = _with_data(planned, bool(opinions.opinions or stale), say)

    workspace = Cache(root)
    workspace.create()
    with exclusive(folder := workspace.folder / "study"):
        found = merge(
            run_jobs([job for job in jobs if job.section != "own"], public, folder, say),
            run_jobs([job for job in jobs if job.section == "own"], own, folder, say),
            opinions,
        )

    done = {job.section for job in jobs} | ({"own"} if opinions.opinions else set())
    results = merge(without(earlier, stale), found, _runs(done, config, shipped))
    write_results(SHIPPED_RESULTS if shipped else root / RESULTS_FILE, results)
    return found


def run_jobs(jobs: list[Job], setup: Setup, folder: Path, say: Say) -> Results:
    """Run the jobs and merge their results. Each is saved in `folder`, so that a run can resume."""
    fingerprint = cache(fetching.fingerprint)
    own = {name: key_of(examples) for name, examples in setup.own.items()}
    code = code_digest(), [*map(version, LIBRARIES)], digest_methods(setup.config, setup.root)

    def file_of(job: Job) -> Path:
        data = [*map(own.get, job.datasets)], [*map(fingerprint, job.downloads)]
        key = key_of(code, data, job.experiment.__name__, job.arguments)
        return folder / f"{job.section}.{key}.json"

    files = {job: file_of(job) for job in jobs}
    pending = [job for job in jobs if not (job.reusable and _stored(files[job]))]
    if len(pending) < len(jobs):
        say(f"Resuming: {len(jobs) - len(pending)} of {len(jobs)} jobs are already done.")
    fetching.check_undamaged(name for job in pending for name in job.downloads)
    sizes = dict.fromkeys(pending, BYTES_PER_JOB)  # This size makes each job a batch of its own.
    list(map_batches(partial(_run, setup, files), sizes, "Evaluating"))
    _prune(folder, files)
    found = merge(*filter(None, map(_stored, files.values())))
    return msgspec.structs.replace(found, results=against_the_best(found.results))


def _prepare_own(root: Path, config: Config, report: Report) -> tuple[Setup, Results]:
    """Read the datasets in a site's sitegen.toml, and test the profilers on the site's labels.

    Return the settings for the experiments on those datasets, and the profilers' results.
    """
    matrix = parse_matrix(read_text(root, MATRIX_FILE) or "", config.noun)
    datasets, tables = declared_datasets(root, config, matrix.aspects, report)
    check_classifiers(root, config, report)
    if config.classifiers and not datasets:
        cause = "the [[classifiers]] have no dataset of positive and negative texts to run on"
        report.warnings.append(Problem(CONFIG_FILE, cause, "Declare one under [[datasets]]"))
    # Any other lead is one of the published methods, which are all cross-validated anyway.
    lead = config.lead if datasets and config.lead in PRETRAINED else DISTILLED
    setup = Setup(config.model_copy(update={"lead": lead, "methods": ()}), datasets, root)
    return setup, score_own_opinions(root, config, matrix, tables, report)


def _runs(sections: Iterable[str], config: Config, shipped: bool) -> Results:
    settings = {"folds": FOLDS, "seed": SEED, **config.swn.model_dump()}
    versions = {library: version(library) for library in LIBRARIES}
    return Results(runs=tuple(Run(section, shipped, settings, versions) for section in sections))


def _public_jobs(sections: Collection[str], methods: Collection[str], say: Say) -> list[Job]:
    """List the jobs on public data in these sections. Skip the methods that are not installed."""
    extras = {name: "peers" for name, tool in TOOLS.items() if not tool.is_installed()}
    if not neural_files.is_installed():
        extras[NEURAL] = "neural"
    if {"held-out", "aspects", "speed"} & set(sections):
        for method in filter(extras.get, methods):
            name = (METHODS | PEERS)[method].name
            say(f"Skipping {name}: install sitegen with the extra `{extras[method]}`.")
    jobs = [job for job in plan(methods, extras) if job.section in sections]
    if "held-out" in sections and not jobs:
        cause = f"The section held-out cannot run {', '.join(methods)}"
        possible = (method for method in (*READY_MADE, NEURAL) if method not in extras)
        raise SiteError(Problem("", cause, f"Choose from {', '.join(possible)}"))
    return jobs


def _with_data(jobs: list[Job], has_other_changes: bool, say: Say) -> list[Job]:
    """Return the jobs whose datasets have been downloaded, and tell the user what is missing.

    Raise SiteError if no job is left and the run would change nothing else in the results.
    """
    absent = fetching.missing(name for job in jobs for name in job.downloads)
    possible = [job for job in jobs if not set(job.downloads) & set(absent)]
    if not possible and not has_other_changes:
        declare = "declare a dataset of your own in sitegen.toml"
        fix = f"{fetching.advice(absent)}, or {declare}" if absent else declare.capitalize()
        raise SiteError(Problem("", "There is no data to evaluate on", fix))
    if absent:
        say(
            f"Skipping {len(jobs) - len(possible)} of {len(jobs)} jobs whose data is not here; "
            f"earlier figures on the public datasets stay. {fetching.advice(absent)}."
        )
    return possible


def _run(setup: Setup, files: dict[Job, Path], jobs: list[Job]) -> None:
    for job in jobs:
        with replacing(files[job]) as file:
            file.write_bytes(msgspec.json.encode(job.experiment(setup, *job.arguments)))


def _prune(folder: Path, files: dict[Job, Path]) -> None:
    """Delete outdated result files in `folder`. `files` maps each current job to its file.

    Only the groups of experiments that have a current job are cleaned.
    """
    sections, kept = {job.section for job in files}, set(files.values())
    for file in folder.glob("*.json"):
        if file not in kept and file.name.partition(".")[0] in sections:
            file.unlink()


def _stored(file: Path) -> Results | None:
    try:
        return msgspec.json.decode(file.read_bytes(), type=Results)
    except (FileNotFoundError, msgspec.DecodeError):
        return None
