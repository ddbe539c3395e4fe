import pytest

from tests.home.conftest import make_pages as make_pages
from tests.home.conftest import pages as pages


@pytest.fixture
def table(pages):
    """ann and bob on IRC and sam in a browser, in the first round of a daily game."""
    ann, bob = pages.world.enter("ann", "bob")
    ann.send("start pace=daily")
    bob.send("join")
    sam = pages.invited(ann, "sam")
    ann.send("start")
    return ann, bob, sam
