"""The board's widget. It looks only at the cells in sight, and redraws only those that change."""

from collections import defaultdict

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from sapper.core.grid import Cell, row_name
from sapper.drawing.scene import Look, Scene
from sapper.tui.board.tiles import Painter, tile
from sapper.tui.board.viewport import Viewport

_NO_CURSOR = -1, -1


class BoardWidget(Widget):
    """Draws a scene through a viewport."""

    def __init__(self, scene: Scene, viewport: Viewport, painter: Painter) -> None:
        super().__init__()
        self.auto_links = False
        self.viewport = viewport
        self._painter = painter
        self._scene, self._cursor = scene, _NO_CURSOR
        self._sight = (range(0), range(0))
        self._looks: list[list[Look]] = []

    def refit(self, viewport: Viewport, painter: Painter) -> None:
        """Draw in a new place, size or theme from the next `show` on."""
        self.viewport, self._painter = viewport, painter
        self._sight = (range(0), range(0))

    def show(self, scene: Scene, cursor: Cell | None) -> None:
        """Repaint whatever differs from the scene last shown."""
        rows, cols = sight = self.viewport.rows.range, self.viewport.cols.range
        before, old_cursor = self._scene, self._cursor
        self._scene, self._cursor = scene, cursor or _NO_CURSOR
        if sight != self._sight:
            self._sight, self._looks = sight, scene.looks(rows, cols)
            self.refresh()
            return
        changed: dict[int, list[int]] = defaultdict(list)
        for (row, col), look in scene.changes(before, rows, cols):
            self._looks[row - rows.start][col - cols.start] = look
            changed[row].append(col)
        for row, col in {old_cursor} ^ {self._cursor}:
            if row in rows and col in cols:
                changed[row].append(col)
        regions = [
            self._region((row, min(it)), max(it) - min(it) + 1) for row, it in changed.items()
        ]
        if regions := self._names_moved(old_cursor) + regions:
            self.refresh(*regions)

    def render_line(self, y: int) -> Strip:
        rows, cols = self.viewport.rows, self.viewport.cols
        down, line = divmod(y - self.viewport.header, self.viewport.size.height)
        faint = self._style("faint")
        if y < self.viewport.header:
            segments = self._column_names(y)
        elif down < len(self._looks):
            segments = self._cells(down, line)
            if rows.scrolls:
                segments.append(Segment(" " + rows.scroll_bar(rows.shown, "▲│┃▼")[down], faint))
        elif down == rows.shown and cols.scrolls:
            track = cols.scroll_bar(cols.shown * self.viewport.size.width, "◀─━▶")
            segments = [Segment(" " * self.viewport.gutter + track, faint)]
        else:
            segments = []
        return Strip(segments).adjust_cell_length(self.size.width, faint)

    def _cells(self, down: int, line: int) -> list[Segment]:
        row, painter = self._sight[0][down], self._painter
        name = row_name(row) if line == painter.size.height // 2 else ""
        style = self._style("key" if row == self._cursor[0] else "faint")
        segments = [Segment(f"{name} ".rjust(self.viewport.gutter), style)]
        for col, look in zip(self._sight[1], self._looks[down], strict=True):
            segments += tile(painter, look, (row + col) % 2, (row, col) == self._cursor)[line]
        return segments

    def _column_names(self, line: int) -> list[Segment]:
        segments, end, size = [], 0, self.viewport.size
        width = size.width - (size.height > 1)  # A large tile ends in a gap.
        for col in self._named_columns(line):
            name = str(col + 1)
            start = self.viewport.corner((0, col))[0] + max(width - len(name), 0) // 2
            if start + len(name) > self.size.width:
                break  # Cut short, it would be another column's number.
            style = self._style("key" if col == self._cursor[1] else "faint")
            segments.append(Segment(" " * (start - end) + name, style))
            end = start + len(name)
        return segments

    def _named_columns(self, line: int) -> list[int]:
        """Return the columns whose numbers go on a line of the header. They take turns on them.

        Where that still leaves them no room, only some are named, and always the cursor's.
        """
        cols, lines, cursor = self.viewport.cols.range, self.viewport.header, self._cursor[1]
        longest = len(str(cols.stop))
        step = next(step for step in (1, 2, 5) if step * self.viewport.size.width > longest)
        if step <= lines:
            return [col for col in cols if col % lines == line]
        if line < lines - 1:
            return []
        spaced = {col for col in cols if (col + 1) % step == 0 and abs(col - cursor) >= step}
        return [col for col in cols if col in spaced or col == cursor]

    def _names_moved(self, before: Cell) -> list[Region]:
        """Where the names that mark the cursor's row and column have changed."""
        names = Region(0, 0, self.size.width, self.viewport.header)
        regions = [names] if before[1] != self._cursor[1] else []
        if before[0] != self._cursor[0]:
            for cell in (before, self._cursor):
                _, y, _, height = self._region(cell, 1)
                regions.append(Region(0, y, self.viewport.gutter, height))
        return [region for region in regions if 0 <= region.y < self.size.height]

    def _region(self, first: Cell, cells: int) -> Region:
        width, height = self.viewport.size
        return Region(*self.viewport.corner(first), cells * width, height)

    def _style(self, name: str) -> Style:
        palette = self._painter.palette
        return palette.console.get_style(name) + Style(bgcolor=palette.paper)
