"""Write a site's CSV tables with the full text of every review, for the curator's own use."""

from pathlib import Path

from sitegen.build import with_profiles
from sitegen.cache.library import CachedLibrary
from sitegen.errors import Problem, Report, SiteError
from sitegen.publish.safety import MANIFEST, is_within
from sitegen.render.tables import COLUMNS, table, whole_rows
from sitegen.site.folder import SOURCE_FOLDERS, Site
from sitegen.support.atomic import replacing


def export(root: Path, folder: Path) -> tuple[list[Path], Report]:
    """Write a site's CSV tables to `folder`. Return their paths, and the site's warnings."""

    def write(site: Site, library: CachedLibrary, report: Report) -> tuple[list[Path], Report]:
        _check_unpublished(site, folder)
        _check_replaceable(folder)
        rows = library.collect(whole_rows)
        for name in COLUMNS:
            with replacing(folder / name) as partial:
                partial.write_bytes(table(name, (rows[slug] for slug in sorted(rows))))
        return [folder / name for name in COLUMNS], report

    return with_profiles(root, write)


def _check_unpublished(site: Site, folder: Path) -> None:
    """Refuse to export into a folder whose files may be published, such as content/ or _site/."""
    real = folder.resolve()
    published = [(site.root / name).resolve() for name in (*SOURCE_FOLDERS, site.config.output)]
    published += [parent for parent in (real, *real.parents) if (parent / MANIFEST).exists()]
    if any(is_within(real, outer) for outer in published):
        cause = "an export holds every word of the reviews, and what is here may be published"
        raise SiteError(Problem(str(folder), cause, "Choose another folder, like export"))


def _check_replaceable(folder: Path) -> None:
    """Refuse to overwrite a file that is not an earlier export, such as the curator's own CSV."""
    for name in COLUMNS:
        file = folder / name
        if file.is_file() and not file.read_bytes().startswith(table(name, [])):
            cause = "this is not an earlier export, and would be lost"
            raise SiteError(Problem(str(file), cause, "Move it, or choose another folder"))
