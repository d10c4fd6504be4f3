"""Starting the game or a replay, with the user's settings."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from sapper.core.replay import Replay
from sapper.store.database import HistoryError
from sapper.store.history import History
from sapper.store.keeper import Keeper
from sapper.store.record import Record
from sapper.store.settings import THEMES, Settings, settings_path
from sapper.tui.app import SapperApp
from sapper.tui.appearance import Appearance
from sapper.tui.background.worker import Worker
from sapper.tui.keys import Keymap
from sapper.tui.playing.notes import headed
from sapper.tui.playing.order import Order
from sapper.tui.playing.play import Play
from sapper.tui.screens.game import GameScreen
from sapper.tui.terminal import lacks_unicode


@contextmanager
def game_app(
    order: Order, settings: Settings, *, resume: bool, tell: Callable[[str], object]
) -> Iterator[SapperApp]:
    """The game, saved on the way out; or else `tell` is told why not.

    With `resume`, the order gives way to an unfinished game, or to the kind last chosen.
    """
    plays: list[Play] = []
    with closing(Keeper()) as keeper:
        appearance = _appearance(settings, keeper.choices)
        first: Order | Record = order
        if resume:
            last_kind = None if settings.chooses_kind else keeper.last_kind
            first = keeper.resume() or (Order(last_kind) if last_kind else order)

        def screen(worker: Worker) -> GameScreen:
            plays.append(play := Play(first, keeper, worker))
            if mistakes := settings.mistakes + appearance.keys.mistakes:
                play.notices += [headed("Setting:", "bad", mistake) for mistake in mistakes]
                play.notices.append(headed("In", "faint", (str(settings_path()), "faint")))
            return GameScreen(play, appearance)

        try:
            yield SapperApp(screen, appearance)
        finally:
            for play in plays:
                play.sitting.save()
    if keeper.trouble:
        tell(f"nothing more could be saved: {keeper.trouble}")


def replay_app(replay: Replay, settings: Settings) -> SapperApp:
    """A replay on its own. It writes nothing."""
    from sapper.tui.screens.replay import ReplayScreen

    choices = {}
    with suppress(HistoryError), History(patience=0) as history:
        choices = history.choices()
    appearance = _appearance(settings, choices)
    return SapperApp(lambda worker: ReplayScreen(replay, worker, appearance), appearance)


def _appearance(settings: Settings, choices: dict[str, str]) -> Appearance:
    """The settings come first, then what was last chosen in the game."""
    theme, large = choices.get("theme", ""), settings.large_cells
    return Appearance(
        Keymap(settings.keys),
        theme=settings.theme or (theme if theme in THEMES else THEMES[0]),
        ascii=lacks_unicode(sys.stderr) if settings.ascii is None else settings.ascii,
        large_cells=choices.get("cells") != "small" if large is None else large,
    )
