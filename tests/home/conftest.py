import pytest

from tests.home.pages import Pages


@pytest.fixture
def make_pages(make_world):
    made = []

    def make(**settings):
        made.append(Pages(make_world, **settings))
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def pages(make_pages):
    return make_pages()
