"""Decide what remains of a git branch's history after `sitegen deploy`.

sitegen's earlier commits are dropped, because they may hold pages that the site's owner has since
removed. Other people's commits stay.
"""

import json
import re

from sitegen.errors import Problem, SiteError
from sitegen.publish.git import Commit, Files, Git
from sitegen.publish.safety import MANIFEST

CNAME = "CNAME"
MESSAGE = "Publish the site"  # sitegen recognises its own commits by this message.

_WORD = re.compile(r"\b[^\W\d]+\b")  # Numbers and hashes change with every build.


def built_paths(git: Git, files: Files) -> set[str]:
    """Return the paths in a git commit that sitegen wrote, as its manifest file lists them."""
    try:
        return {MANIFEST, *json.loads(git.read(files[MANIFEST]))} - {CNAME}
    except (KeyError, TypeError, ValueError):
        return set()


def parent_for(git: Git, history: list[Commit], site: Files) -> str | None:
    """Return the parent for the git commit of a new version of the site, or None for no parent.

    Usually the parent is the newest commit by someone other than sitegen. But that commit's history
    may contain an earlier version of the site, with a page or a word that has since been removed.
    Then the other people's commits are copied without sitegen's files, and the last copy is
    returned.
    """
    if history and history[0].parents:
        cause = "this is a shallow clone, so it is not known who else has committed to the branch"
        raise SiteError(Problem("", cause, "Run git fetch --unshallow"))
    kept = list(history)
    while kept and _is_ours(kept[-1]):
        kept.pop()
    if not any(_holds_more(git, git.files_of(commit.hash), site) for commit in kept):
        return kept[-1].hash if kept else None

    parent = None
    for commit in (commit for commit in kept if not _is_ours(commit)):
        if parent == next(iter(commit.parents), None) and MANIFEST not in git.files_of(commit.hash):
            parent = commit.hash  # It is older than all of ours, and stays as it is.
        else:
            parent = git.copy_commit(commit, _other_files(git, commit), parent)
    return parent


def _is_ours(commit: Commit) -> bool:
    return commit.message.strip() == MESSAGE and len(commit.parents) <= 1


def _holds_more(git: Git, old: Files, site: Files) -> bool:
    """Say whether an old version of the site has a file or a word that has since been removed."""
    paths = (built_paths(git, old) & old.keys()) - {MANIFEST}
    return not paths <= site.keys() or any(
        set(_WORD.findall(git.read(old[path]))) - set(_WORD.findall(git.read(site[path])))
        for path in paths
        if old[path] != site[path]
    )


def _other_files(git: Git, commit: Commit) -> Files:
    """Return the files of someone else's git commit, without those that sitegen built.

    Raise SiteError if the commit is a merge or edits a built file, since that work would be lost.
    """
    files = git.files_of(commit.hash)
    before = git.files_of(commit.parents[0]) if commit.parents else {}
    ours = built_paths(git, files) | built_paths(git, before)
    if len(commit.parents) > 1 or any(files.get(path) != before.get(path) for path in ours):
        subject = commit.message.partition("\n")[0]
        cause = (
            f"the branch's history holds pages that you have since changed or withdrawn, and "
            f"removing them would discard the commit {commit.hash:.7} ({subject:.50}), which is a "
            f"merge or changes the site's own files"
        )
        fix = "To discard the branch's history and keep only its present files, add --new-history"
        raise SiteError(Problem("", cause, fix))
    return {path: blob for path, blob in files.items() if path not in ours}
