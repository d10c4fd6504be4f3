import pytest

from tests.web.visitor import Visitor


@pytest.fixture
def visit():
    """Open a page without a browser: `visit("/learn")`. All are closed afterwards."""
    visitors = []

    def opened(*args, **options):
        visitors.append(Visitor(*args, **options))
        return visitors[-1]

    yield opened
    for visitor in visitors:
        visitor.tab.close()
