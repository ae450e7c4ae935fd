"""What the views of this page share."""

from urllib.parse import urlencode

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.ensemble.bagging import Bagging
from dtree_core.ensemble.shown.replay import Replay
from dtree_core.options import PRESETS, TASKS
from pages.common import url
from pages.common.cache import cached
from pages.common.ensemble_choice import Choice, Member
from pages.common.state import View


def replay_of(view: View, choice: Choice) -> Replay:
    ensemble = choice.grown(view.source)

    def work() -> Replay:
        replay = Replay(ensemble, view.source.identifiers)
        if isinstance(ensemble, Bagging):
            ensemble.out_of_bag, replay.judged  # noqa: B018 (slow on a long table)
        return replay

    progress = "" if view.source.dataset else _("Working it out…")
    return cached(view.source, ("replay", choice.key), work, progress, choice.is_own)


def link_to_explore(view: View, choice: Choice, replay: Replay, round: int) -> None:
    """There the tree stands in for the visitor's own, which comes back as they leave."""
    ensemble, own = replay.ensemble, url.tree_values()
    options = ensemble._options(round).changes_from(PRESETS[ensemble.spec.algorithm])  # noqa: SLF001
    link = {name: text for name, text in own.items() if name in url.TABLE}
    link |= {"member": str(Member(choice, round)), "algorithm": ensemble.spec.algorithm}
    link |= {name: str(value) for name, value in options.items()}
    link |= {"task": TASKS[choice.is_regression], url.INSTEAD_OF: urlencode(own)}
    st.page_link(
        "pages/explore/page.py",
        label=_("Open tree {number} in Explore").format(number=round + 1),
        icon=":material/open_in_new:",
        query_params=link,
    )
