from tests.home.conftest import make_pages, pages

__all__ = ["make_pages", "pages"]
