"""The blocks that a page without a board is made of. `page/blocks.js` draws each kind."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sapper.core.words import capitalised
from sapper.play.view import Field
from sapper.web.protocol import Data
from sapper.web.screen import Screen


class Page(Screen, ABC):
    """A title over some blocks."""

    tabs: Mapping[str, str] = {}  #: The titles of the pages that it is one of, by address.

    def drawn(self) -> Data:
        tabs = [Link(title, address)._asdict() for address, title in self.tabs.items()]
        blocks = list(filter(None, self.blocks()))
        return super().drawn() | {"type": "page", "tabs": tabs, "blocks": blocks}

    @abstractmethod
    def blocks(self) -> Iterable[Data | None]:
        """Return what the page shows. None stands for a block that is left out."""


class Link(NamedTuple):
    """A button or a card. It leads to an `address`, or else gives a `command`."""

    title: str
    address: str = ""
    text: str = ""
    state: str = ""  #: A word or a count that stands beside the title.
    command: str = ""
    main: bool = False  #: Whether it is the one to choose next.
    done: bool = False


def section(title: str, *blocks: Data | None) -> Data:
    """Return some blocks under a heading."""
    return {"kind": "section", "title": title, "blocks": list(filter(None, blocks))}


def text(words: str, tone: str = "") -> Data:
    """Return a paragraph."""
    return {"kind": "text", "text": words, "tone": tone}


def waiting(words: str) -> Data:
    """Return what stands in for blocks that are still to come."""
    return {"kind": "waiting", "text": words}


def empty(title: str, words: str, *links: Link) -> Data:
    """Return what stands in for blocks that there is nothing to fill with."""
    return {"kind": "empty", "title": title, "text": words, "blocks": [buttons(*links)]}


def buttons(*links: Link) -> Data:
    """Return a row of buttons."""
    return {"kind": "buttons", "items": [link._asdict() for link in links]}


def cards(links: Iterable[Link], icons: Sequence[str] = ()) -> Data:
    """Return a grid of cards. Without icons, they are numbered."""
    return {"kind": "cards", "items": [link._asdict() for link in links], "icons": icons}


def calendar(title: str, weeks: Iterable[Iterable[Link | None]]) -> Data:
    """Return a month, with each week from Monday."""
    days = [[link and link._asdict() for link in week] for week in weeks]
    return {"kind": "calendar", "title": title, "weeks": days}


def figures(named: Iterable[tuple[str, object]]) -> Data:
    """Return some figures, each after its name. One that is None is left out."""
    return {"kind": "figures", "items": [[name, str(it)] for name, it in named if it is not None]}


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str | Link]]) -> Data:
    """Return a table. A column of numbers begins with `>`, and one that a phone drops with `~`."""
    cells = [[it._asdict() if isinstance(it, Link) else it for it in row] for row in rows]
    return {"kind": "table", "title": title, "columns": columns, "rows": cells}


def plot(title: str, points: Iterable[tuple[str, float | None]]) -> Data | None:
    """Return a line through some named values; None if there are too few."""
    known = [(name, value) for name, value in points if value is not None]
    return {"kind": "plot", "title": title, "points": known} if len(known) > 1 else None


def bars(title: str, rows: Iterable[tuple[str, float, str]]) -> Data | None:
    """Return a bar for each name, its share from 0 to 1, and its words; None if there are none."""
    items = list(rows)
    return {"kind": "bars", "title": title, "items": items} if items else None


def choice(name: str, field: Field, value: str) -> Data:
    """Return a field with a few values, and the meaning of the one that is chosen."""
    options = [(it, capitalised(it)) for it in field.meanings]
    about = {"title": field.title, "text": field.meanings.get(value, "")}
    return {"kind": "choice", "name": name, "value": value, "options": options, **about}


def entry(name: str, title: str, value: str, words: str = "", *, number: bool = False) -> Data:
    """Return a field to type in."""
    about = {"title": title, "text": words, "number": number}
    return {"kind": "entry", "name": name, "value": value, **about}


def side_by_side(*blocks: Data | None) -> Data:
    """Return some blocks in a row, as far as there is room."""
    return {"kind": "row", "blocks": list(filter(None, blocks))}
