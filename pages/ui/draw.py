"""Putting a chart on the page."""

from typing import Any

import pyarrow as pa
import streamlit as st

from pages.charts.base import Chart, vega_lite

# Streamlit's theme leaves text marks black, which a dark page hides.
_PAGE_INK = {"config": {"text": {"color": "currentColor"}}}


def draw(chart: Chart, **options: Any) -> Any:
    """While only its data changes, the browser updates a chart in place instead of rebuilding it."""
    spec = vega_lite(chart)
    # Streamlit would take twice as long over each frame.
    tables = {name: pa.table(dict(frame.items())) for name, frame in spec["datasets"].items()}
    return st.vega_lite_chart(spec=spec | _PAGE_INK | {"datasets": tables}, width="stretch", **options)
