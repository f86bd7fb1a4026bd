import pytest
from freezegun import freeze_time
from hypothesis import HealthCheck, Phase, settings

from tests.gm import GM

settings.register_profile(
    "quick", max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=300, derandomize=False)
settings.register_profile(
    "quick", settings.get_profile("quick"), phases=[Phase.generate]
)  # shrinking takes minutes
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    for name in "TRACKER_DB", "TRACKER_DICE", "NO_COLOR":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def frozen():
    with freeze_time("2027-01-02 19:30") as clock:
        yield clock


@pytest.fixture
def gm(frozen):
    """A sohl campaign, with Ada at the top of a crag and Bram at its foot."""
    return GM.of("sohl").given(
        "character add Ada climbing=62 survival=71",
        "character add Bram climbing=45",
        'route add "Raven Crag" --pitch 60ft',
        "move Ada Raven --to top",
        "move Bram Raven --to foot",
    )
