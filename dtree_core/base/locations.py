"""Where the app and its datasets are: inside an installed package, or beside it in a clone."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent
APP_FOLDER = PACKAGE / "_app" if (PACKAGE / "_app").is_dir() else PACKAGE.parent
