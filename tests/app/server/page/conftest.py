import pytest

from tests.support import browsers
from tests.support.player import Player


@pytest.fixture(scope="module")
def chromium():
    """Not for the whole session, since Playwright can run only once at a time."""
    with browsers.chromium() as new_tab:
        yield new_tab


@pytest.fixture(scope="session")
def firefox():
    with browsers.firefox() as new_tab:
        yield new_tab


@pytest.fixture
def browser():
    """`in_both_browsers` overrides it."""
    return "chromium"


@pytest.fixture
def tab(request, browser):
    """The test fails on an error in the page."""
    with request.getfixturevalue(browser)() as tab:
        yield tab
        assert tab.gather_errors() == []


@pytest.fixture
def player(tab, client):
    return Player(tab, str(client.base_url))
