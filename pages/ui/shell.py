"""The frame round every page: navigation, the table, the Share button, and errors as messages."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from core.errors import DataError

from . import departure, host, settings, share, source, table_picker, visitor
from .text import safe

PAGES = {
    "Compare": ("app.py", ":material/balance:"),
    "Regression": ("pages/regression.py", ":material/trending_up:"),
    "Classification": ("pages/classification.py", ":material/category:"),
    "Evaluation": ("pages/evaluation.py", ":material/fact_check:"),
    "SVM & Kernels": ("pages/svm.py", ":material/polyline:"),
}
# The emoji of a balance. Given as an emoji, it would make Streamlit load its list of them all.
_ICON = '<svg viewBox="0 0 100 100"><text y="90" font-size="90">&#9878;&#65039;</text></svg>'


@contextmanager
def shell(title: str) -> Iterator[dict[str, str]]:
    """Wrap a page. Yields the settings of the link just followed, to pass to `settings.enter`."""
    st.set_page_config(page_title=f"{title} · Margin Lab", page_icon=_ICON, layout="wide")
    host.configure()
    departure.drop_files_after_visit()
    link = settings.begin()
    share.begin()
    source.follow(link)
    notices = st.container()
    with notices:
        table_picker.take_upload()
    refusal, offer = st.empty(), st.empty()
    with st.sidebar:
        st.header("Margin Lab", anchor=False)
        for label, (path, icon) in PAGES.items():
            st.page_link(path, label=label, icon=icon)
        menu = st.container()
        if title != "Compare":  # Compare has it on the page, where a phone shows it too.
            table_picker.drop_zone()

    def name_table() -> None:
        with menu:
            table_picker.table_menu()
        with refusal:
            table_picker.refusal()

    if title == "Compare":  # It always uses the table. Whether a lesson does is known only afterwards.
        source.need()
        name_table()
    if source.tables().offer:
        with offer:
            table_picker.offer()
    # With a file, the browser gets its key before any long job. Else its answer would only interrupt one.
    if has_files := bool(source.with_files()):
        visitor.exchange_key(ask=source.awaited())
    complete = False
    try:
        yield link
        complete = True
    except DataError as error:
        st.error(safe(error), icon=":material/error:")
    except source.FileNeededError:
        table_picker.ask_for_file()
    if title != "Compare":
        name_table()
    if (offered := source.tables().offer) and offered.view != settings.view():
        source.tables().offer = None
        offer.empty()
    for note in settings.end(complete=complete):
        notices.warning(safe(note), icon=":material/link_off:")
    share.end()
    if not has_files:
        visitor.exchange_key(ask=source.awaited())
    source.end()
