"""The bar at the top of every page: table, algorithm, criterion, and the rest folded away.

view = controls_bar()
view = controls_bar(algorithm=False)  # the table only, as on Compare
view = controls_bar(extras=downloads)  # `downloads(view)` adds widgets at the right-hand end
view = controls_bar(tools=remove)  # the same, for widgets that need no tree
view = controls_bar(notes=mention)  # the same, on the line about the table
"""

from collections.abc import Callable

import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _, ngettext
from dtree_core.data.catalogue import DATASETS
from dtree_core.data.notices import Notice
from dtree_core.data.reading.settings import SettingError
from dtree_core.data.source import Origin, Source, from_origin
from dtree_core.data.task import task_notice
from dtree_core.draw.look import EXACT
from dtree_core.explanation.one_leaf import one_leaf
from dtree_core.lesson import is_lesson, read_lesson
from dtree_core.text import escape
from pages.common import figures, messages, rare_class, small_tree, state, url
from pages.common.roles import choose_roles
from pages.common.settings import FORM_WIDTH
from pages.common.state import View
from pages.common.uploader import drop_zone
from pages.common.visitor import browser, tables
from pages.common.widgets import dropdown, switch


def controls_bar(
    *,
    algorithm: bool = True,
    upload: bool = True,
    identifiers: bool = True,
    advice: bool = True,
    extras: Callable[[View], None] | None = None,
    tools: Callable[[View], None] | None = None,
    notes: Callable[[View], None] | None = None,
) -> View:
    """Without `upload`, the page has its own, and lists the table's notices itself. Without
    `advice`, nothing is said about the tree, which on Practice would give answers away."""
    view = state.current()
    bar = st.container(key="controls", horizontal=True, vertical_alignment="center", gap="xsmall")
    with bar:
        _dataset_picker(view)
        if upload:
            _uploader()
        if identifiers:
            _identifier_switch(view)
        if algorithm:
            view.settings.algorithm_picker()
            view.settings.field("criterion", label_visibility="collapsed", width=170)
            _options(view)
        st.space("stretch")
        if tools:
            tools(view)
    with (about := st.container(key="about", gap="xsmall")):
        if upload and not view.source.is_settled:
            choose_roles(view.source)
        with st.container(horizontal=True, vertical_alignment="center"):
            _about(view, view.source.notices if upload else (), advice, algorithm and upload)
            if notes:
                notes(view)
        if algorithm:
            _objection(view)
        if error := st.session_state.pop("upload error", None):
            st.error(escape.markdown(error))
            if "unread" in st.session_state:
                link_to_data_page()
    messages.show_warnings()
    if extras:
        if algorithm:  # grown here, so that its progress is not shown inside the bar
            with about:
                explain_one_leaf(view)
        with bar:
            extras(view)
    return view


def explain_one_leaf(view: View) -> None:
    if leaf := one_leaf(view.model, state.digits()):
        st.info(escape.markdown(leaf), icon=":material/eco:")
    if not view.source.dataset:  # a lesson's small tree is meant to be as it is
        rare_class.offer_remedy(view, only_rare=True)


def link_to_data_page() -> None:
    st.page_link("pages/data/page.py", label=_("Open the Data page"), icon=":material/table:")


def _dataset_picker(view: View) -> None:
    titles = {
        key: _("Your table: {name}").format(name=name) for key, name in state.own_tables().items()
    }
    if len(set(titles.values())) < len(titles):  # the browser tells choices apart by their titles
        titles[state.FILE] += " *"
    titles |= {name: _(dataset.title) for name, dataset in DATASETS.items()}
    dropdown(_("Dataset"), titles, 250, **url.tie("dataset", view.dataset, state.choose_dataset))


def _uploader() -> None:
    # A new key empties the widget, and closes its menu.
    key = f"upload-{st.session_state.get('uploads', 0)}"

    def receive(file: Origin) -> None:
        st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
        st.session_state.pop("unread", None)
        try:
            with st.spinner(_("Reading the file…"), show_time=True):
                if is_lesson(file.name):
                    state.open_lesson(read_lesson(file.file))
                else:
                    state.add(from_origin(file))
        except DataError as error:
            st.session_state["upload error"] = str(error)
            if isinstance(error, SettingError):  # the Data page offers the settings for it
                st.session_state["unread"] = file, str(error), None, False

    with st.popover(_("Upload"), icon=":material/upload:", key=f"{key}-menu"):
        label = _("A table or a lesson file")
        drop_zone(label, key, receive, width=380)
        if browser.has_anything():
            browser.forget_button("forget-uploads", type="tertiary")


def _identifier_switch(view: View) -> None:
    source = view.source

    def include(on: bool) -> None:
        others = [name for name in source.ignore if name not in source.identifiers]
        state.use(source.with_ignore(others if on else [*others, *source.identifiers]))

    if source.identifiers:
        names = escape.markdown(_(", ").join(source.identifiers[:5]))
        st.toggle(
            _("ID column"),
            help=_("Let the tree test {names}: IDs or very rare values.").format(names=names),
            **url.tie("id", not set(source.identifiers) & set(source.ignore), include),
        )


def _options(view: View) -> None:
    count = len(view.settings.changes.keys() - {"criterion"})
    label = _("Options ({count})").format(count=count) if count else _("Options")
    menu = view.settings.menu(label)
    if menu.open:
        with menu, st.container(width=FORM_WIDTH, key="options-form"):
            view.settings.form(without=("criterion",))
            st.select_slider(_("Decimal places"), range(1, 9), **url.bind("digits", 3, range(1, 9)))
            figures.choose(view.settings.is_regression, EXACT, key="figures")


def _objection(view: View) -> None:
    if objection := view.settings.objection:
        st.info(escape.markdown(objection), icon=":material/straighten:")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(_("Use CART"), key="use-cart", on_click=lambda: url.put(algorithm="cart"))
            st.page_link(
                "pages/data/page.py",
                label=_("Group the values into bands"),
                icon=":material/table:",
                query_params={"show": "bands"},
            )


def _task_switch(view: View) -> None:
    source, settings = view.source, view.settings
    if source.could_be_either or settings.task != source.usual_task:
        st.caption(escape.markdown(task_notice(source.target, settings.task)), width="content")
        titles = {"classification": _("Classes"), "regression": _("A number")}
        tie = url.tie("task", settings.task, settings.choose_task)
        switch(_("What the tree predicts"), titles, size="small", **tie)


def _columns_left_out(source: Source) -> None:
    others = [name for name in source.ignore if name not in (*source.identifiers, source.weights)]
    if others:
        label = ngettext("Bring back {count} column", "Bring back {count} columns", len(others))
        st.button(
            label.format(count=len(others)),
            type="tertiary",
            size="small",
            icon=":material/undo:",
            on_click=lambda: state.use(source.with_ignore(set(source.ignore) - set(others))),
        )


def _about(view: View, notices: tuple[Notice, ...], advice: bool, has_tree: bool) -> None:
    """One line on the table. It is always there, so that what follows keeps its place."""
    if member := state.member():
        note = _("{member}, with its own rows and weights.").format(member=member.title)
        st.caption(note, width="content")
        back = member.choice.link | {"step": str(member.round)}
        label, icon = _("Back to the ensemble"), ":material/forest:"
        st.page_link("pages/ensembles/page.py", label=label, icon=icon, query_params=back)
        return
    if view.dataset in DATASETS and advice:
        dataset = DATASETS[view.dataset]
        lesson, credit = map(escape.markdown, (_(dataset.lesson), dataset.credit))
        st.caption(lesson, help=credit, width="content")
    elif view.dataset not in DATASETS:
        note = tables.where_kept(view.dataset)
        st.caption(" ".join(map(escape.markdown, [*notices[:2], note])), width="content")
    if len(notices) > 2:
        label = _("All {count} notices").format(count=len(notices))
        st.page_link("pages/data/page.py", label=label, icon=":material/info:")
    _task_switch(view)
    _columns_left_out(view.source)
    if advice and has_tree:
        rare_class.note_use(view)
        small_tree.offer(view)
