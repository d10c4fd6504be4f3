"""Sapper's own text, which is a layout or a position according to its signs and to who asks."""

from contextlib import suppress

from sapper.core.errors import InputError, LayoutError, PositionError
from sapper.core.layout import Layout
from sapper.core.position import Position
from sapper.core.text.layouts import has_layout_signs
from sapper.formats.content import Content
from sapper.formats.document import Document


def read(document: Document) -> Content:
    """A layout if it has no signs but a layout's; else a position."""
    if _is_layout(document):
        return Content(Layout.parse(document.text))
    return Content.of(Position.parse(document.text))


def read_for_layout(document: Document) -> Content:
    """A layout, or a position that shows every mine. Anything else is a faulty layout."""
    try:
        return Content(Layout.parse(document.text))
    except InputError as error:
        try:
            content = read(document)
        except InputError:
            raise error from None
        if content.layout is None:
            problem = f"{error}; a layout is wanted, and this reads as a position"
            raise LayoutError(problem) from None
        return content


def read_for_position(document: Document) -> Content:
    """A position, unless it is plainly a layout: mines, and no number."""
    layout = None
    with suppress(InputError):
        layout = Layout.parse(document.text)
    if layout and layout.mine_total:
        raise PositionError(
            "this is a layout, and a position is wanted (if its dots are covered cells, "
            "give --from text)"
        )
    return Content(position=Position.parse(document.text))


def _is_layout(document: Document) -> bool:
    try:
        return has_layout_signs(document.sheet)
    except InputError:  # Its first line may be a row that only looks like a header.
        return False
