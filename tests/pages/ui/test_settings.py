import streamlit as st

from pages.ui import settings


def test_settings_live_only_in_the_session():
    settings.enter("compare")
    settings.change(metric="f1")
    st.session_state.clear()
    assert settings.stored("compare") == {}
