"""`dtree site`: a folder for any static host."""

import argparse

from dtree_core.base.i18n import _
from dtree_core.site.build import write_site
from dtree_core.text import escape


def run(args: argparse.Namespace) -> None:
    home = write_site(args.output, args.lessons, rows=args.rows)
    print(escape.line(_("Open {path}, or publish its folder.").format(path=home)))
