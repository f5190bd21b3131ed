"""`sitegen deploy`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import click

from sitegen.cli.building import print_warnings
from sitegen.cli.output import complain, say
from sitegen.errors import Problem
from sitegen.support.plurals import counted


@click.command()
@click.option(
    "--remote", default="origin", show_default=True, metavar="NAME_OR_URL", help="Push to this."
)
@click.option("--branch", "name", default="gh-pages", show_default=True, metavar="NAME")
@click.option("--base-url", metavar="URL", help="Where the site will be; overrides sitegen.toml.")
@click.option("--strict", is_flag=True, help="Fail on any warning of the build.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and push nothing.")
def deploy(remote: str, name: str, base_url: str | None, strict: bool, dry_run: bool) -> None:
    """Build the site and push it to a branch, for GitHub Pages.

    Only the built pages are pushed. reviews/ and your own commits stay here.
    """
    from sitegen.build import build
    from sitegen.publish.deploy import CNAME, domain_in, open_branch
    from sitegen.sources import read_config, read_text

    root = Path.cwd()
    config = read_config(root)
    with open_branch(root, remote, name) as branch, TemporaryDirectory() as scratch:
        domain = domain_in(read_text(root, f"content/{CNAME}") or "") or branch.domain
        url = base_url or config.base_url or (f"https://{domain}/" if domain else branch.pages_url)
        if domain and urlsplit(url).hostname != domain.lower():
            cause = f"the site is built for {url}, but {CNAME} names {domain}"
            complain("warning", [Problem("", cause, "Correct base_url, or remove it")])
        # A new folder holds nothing but the site, whatever has been left in the usual one.
        outcome = build(root, Path(scratch, "site"), strict=strict, base_url=url)
        print_warnings(outcome)
        changed = branch.push(outcome.output, domain, dry_run)

    if changed:
        verb = "Would change" if dry_run else "Changed"
        say(f"{verb} {counted(changed, 'file')} on {branch.label}")
    else:
        say(f"Nothing to push: {branch.label} is up to date")
    if url:
        say(f"Built for {outcome.config.base_url}")
    else:
        say("Set base_url in sitegen.toml: the 404 page and the feed need the site's address.")
    if branch.is_new and branch.pages_url:
        say(f"Once, in the repository's Settings > Pages, choose to deploy from the branch {name}.")


COMMANDS = [deploy]
