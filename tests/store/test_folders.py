from pathlib import Path

import platformdirs
import pytest

from sapper.store.folders import data_folder, settings_folder


def test_sapper_home_overrides_both_and_is_not_created(home):
    assert data_folder() == settings_folder() == home
    assert not home.exists()


def test_a_tilde_means_the_home_folder(monkeypatch):
    monkeypatch.setenv("SAPPER_HOME", "~/games")
    assert data_folder() == Path.home() / "games"


@pytest.mark.parametrize("unset", [True, False])
def test_otherwise_the_platform_decides(monkeypatch, unset):
    monkeypatch.setenv("SAPPER_HOME", "")
    if unset:
        monkeypatch.delenv("SAPPER_HOME")
    assert data_folder() == platformdirs.user_data_path() / "sapper"
    assert settings_folder() == platformdirs.user_config_path() / "sapper"
