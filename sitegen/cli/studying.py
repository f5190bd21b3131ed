"""The commands `sitegen datasets`, `evaluate` and `train`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sitegen.cli.output import complain, say
from sitegen.errors import Report
from sitegen.methods.catalog import PUBLIC_METHODS, RECIPES
from sitegen.methods.recipes import MODEL_FILE
from sitegen.site.methods import OWN
from sitegen.support.metrics import balanced_interval

if TYPE_CHECKING:
    from sitegen.study.training import Training

SECTIONS = (
    *("comparison", "own", "held-out", "aspects"),
    *("replications", "curves", "transfer", "speed"),
)


@click.group()
def datasets() -> None:
    """Get the public datasets and lexicons. A plain build needs none of them."""


@datasets.command("list")
def list_datasets() -> None:
    """List the datasets and lexicons, and say which have been fetched."""
    from sitegen.datasets.downloads import DOWNLOADS
    from sitegen.datasets.fetching import datasets_folder, missing

    absent = missing(DOWNLOADS)
    for name, download in DOWNLOADS.items():
        click.echo(f"{name:<16} {'missing' if name in absent else 'here':<8} {download.title}")
    click.echo(f"\nThey are kept in {datasets_folder()}. Set SITEGEN_DATASETS to change that.")


@datasets.command()
@click.argument("names", nargs=-1)
@click.option("--from", "mirror", metavar="DIR_OR_URL", help="Take them from a folder or mirror.")
@click.option("--needed", is_flag=True, help="Fetch what this site's methods need, and no more.")
def fetch(names: tuple[str, ...], mirror: str | None, needed: bool) -> None:
    """Download the named datasets and lexicons, or all that are available if none is named."""
    from sitegen.datasets import fetching
    from sitegen.datasets.downloads import DOWNLOADS, ESSENTIAL
    from sitegen.sources import read_config

    known = {name.lower(): name for name in DOWNLOADS} | {"d3": "aclImdb"}
    if unknown := [name for name in names if name.lower() not in known]:
        raise click.UsageError(f"No dataset is called {unknown[0]!r}: see `sitegen datasets list`.")
    if mirror and not fetching.is_address(mirror) and not Path(mirror).is_dir():
        raise click.BadParameter("it is neither a folder nor a web address.", param_hint="--from")
    wanted = [known[name.lower()] for name in names]
    if needed:
        methods = read_config(Path.cwd()).method_ids
        wanted += [download for method in methods for download in RECIPES[method].downloads]
    report = Report()
    for name in dict.fromkeys(wanted) if wanted or needed else DOWNLOADS:
        with report.catching():
            try:
                outcome = "fetched" if fetching.fetch(name, mirror) else "already here"
            except fetching.NotOfferedError:
                if wanted or name in ESSENTIAL:
                    raise
                outcome = "skipped: an extra that this source lacks"
            click.echo(f"{name:<16} {outcome}")
    report.check()


@click.command()
@click.option(
    "--only",
    type=click.Choice(SECTIONS),
    multiple=True,
    help="Rerun this section; may be repeated.",
)
@click.option(
    "--method",
    "methods",
    type=click.Choice(PUBLIC_METHODS),
    metavar="ID",
    multiple=True,
    help="In the sections held-out and speed, measure only this method; may be repeated.",
)
@click.option("--shipped", is_flag=True, help="Write the package's results file, not the site's.")
def evaluate(only: tuple[str, ...], methods: tuple[str, ...], shipped: bool) -> None:
    """Measure the methods, and write results.json for the methods page.

    It takes some minutes, and resumes if it is interrupted. The section `own` runs the Python
    files that sitegen.toml lists under [[classifiers]].
    """
    from sitegen.study.evaluate import evaluate
    from sitegen.study.summary import summary

    os.environ.setdefault("LOKY_MAX_CPU_COUNT", "4")  # each worker may take 2 GB of memory
    with _reporting() as report:
        sections, chosen = only or SECTIONS, methods or PUBLIC_METHODS
        results = evaluate(Path.cwd(), sections, chosen, report, click.echo, shipped)
    for line in summary(results):
        say(line)
    click.echo(f"\nWrote {'the shipped ' * shipped}results.json. The next build shows it.")


@click.command()
def train() -> None:
    """Fit a model to this site's rated reviews, in any language."""
    from sitegen.sources import read_config
    from sitegen.study.own_data import rated_reviews
    from sitegen.study.training import train
    from sitegen.support.arrays import save_arrays
    from sitegen.support.atomic import replacing

    root = Path.cwd()
    config = read_config(root)
    with _reporting() as report:
        training = train(rated_reviews(root, config, report))
    with replacing(root / MODEL_FILE) as partial:
        save_arrays(partial, training.arrays)
    click.echo("\n".join(_training_summary(training)))
    click.echo(f"\nWrote {MODEL_FILE}. Commit it with the site.")
    if config.lead == OWN:
        click.echo("The next build uses it.")
    else:
        click.echo(
            f"Builds still lead with '{config.lead}'. To use yours, put this line at the top of "
            f'sitegen.toml, in place of any other lead:\n\n    lead = "{OWN}"'
        )


@contextmanager
def _reporting() -> Iterator[Report]:
    """Collect a command's warnings. Print them even after an error, since they may explain it."""
    report = Report()
    try:
        yield report
    finally:
        complain("warning", report.warnings)


def _training_summary(training: "Training") -> Iterator[str]:
    """Yield lines that compare the accuracy of a newly trained model and the built-in one."""
    own, shipped = training.own, training.shipped
    positive = sum(own.confusion["positive"].values())
    yield f"Learned from {positive:,} positive and {own.texts - positive:,} negative reviews."
    yield f"Ten-fold cross-validation{', folded by movie' * training.by_movie}:\n"
    yield f"{'':<20}{'accuracy':>9}{'95% interval':>16}{'balanced':>10}{'no verdict':>12}"
    for name, found in (("Your model", own), ("Shipped model", shipped)):
        interval = f"{found.low:.1%}-{found.high:.1%}"
        yield (
            f"{name:<20}{found.accuracy:>9.1%}{interval:>16}"
            f"{found.balanced_accuracy:>10.1%}{found.abstentions:>12,}"
        )
    yield f"{'Majority baseline':<20}{own.majority:>9.1%}{'':>16}{0.5:>10.1%}\n"
    if shipped.texts < own.texts:
        yield f"The shipped model was measured on {shipped.texts:,} of them, drawn at random."
    yield "Go by balanced accuracy, in which positive and negative reviews count equally."
    if shipped.balanced_accuracy >= own.balanced_accuracy:
        yield "The shipped model does at least as well on these reviews."
    elif balanced_interval(own.confusion)[0] <= 0.5:
        yield "Yours is not clearly better than the baseline. More reviews of the rarer kind help."
    else:
        yield "Yours does best on these reviews."


COMMANDS: list[click.Command] = [datasets, evaluate, train]
