"""Writing the site: a folder for each language, and a home page above them."""

from collections.abc import Iterable
from pathlib import Path

from dtree_core.base.errors import DataError
from dtree_core.base.files import Name, write_files
from dtree_core.base.i18n import LANGUAGES, _, language
from dtree_core.player.page import ASSETS
from dtree_core.site.contents import HOME, Site
from dtree_core.site.own import own_lesson

MARK = "dtree-site.txt"  # lists the pages, so that a later build knows which are its own


def write_site(folder: Name, lessons: Iterable[Name] = (), rows: bool = False) -> Path:
    """Returns the home page, which is in the current language. `rows` is as in `Model.show`."""
    folder = Path(folder)
    earlier = _earlier_pages(folder)
    own = [own_lesson(file, rows) for file in lessons]
    pages = {HOME: Site(own).home("")}
    for code in LANGUAGES:
        with language(code):
            site = Site(own)
            pages |= {f"{code}/{name}": site.page(name) for name in site.names}
        pages |= {f"{code}/{name}": text for name, text in ASSETS.items()}
    for code in LANGUAGES:
        (folder / code).mkdir(parents=True, exist_ok=True)
    files = {**pages, MARK: "\n".join(pages) + "\n"}
    write_files({folder / name: contents for name, contents in files.items()})
    for name in earlier - pages.keys():  # or a lesson that was withdrawn would stay published
        (folder / name).unlink(missing_ok=True)
    return folder / HOME


def _earlier_pages(folder: Path) -> set[str]:
    """Refuses a folder in which anything but an earlier site could be written over."""
    if (folder / MARK).is_file():
        listed = (folder / MARK).read_text("utf-8", errors="replace").splitlines()
        there = (path for code in LANGUAGES for path in (folder / code).glob("*.html"))
        return {path.relative_to(folder).as_posix() for path in there} & {*listed}
    if folder.is_file() or any((folder / name).exists() for name in (HOME, *LANGUAGES)):
        message = _("{name} holds other files that a site would replace. Name a new folder.")
        raise DataError(message.format(name=folder))
    return set()
