"""Starting the game or a replay, with the user's settings."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from sapper.core.replay import Replay
from sapper.core.setup import Setup
from sapper.drawing.characters import lacks_unicode
from sapper.play.host import Host, ignore
from sapper.play.menu import at_players_level, first_game
from sapper.play.session import Session
from sapper.play.view import Notice
from sapper.store.autosave import Autosave, Onlooker
from sapper.store.database import HistoryError
from sapper.store.folders import settings_path
from sapper.store.history import History
from sapper.store.keymap import Keymap
from sapper.store.settings import THEMES, Settings
from sapper.tui.app import SapperApp
from sapper.tui.appearance import Appearance
from sapper.tui.screens.activity import ActivityScreen
from sapper.tui.screens.game import GameScreen


@contextmanager
def game_app(  # pylint: disable=too-many-arguments
    setup: Setup,
    settings: Settings,
    *,
    resume: bool,
    report: Callable[[str], object],
    pick_level: bool = False,
    first_visit: Callable[[GameScreen], object] | None = None,
) -> Iterator[SapperApp]:
    """Yield the app, and save its game on exit. If saving fails, pass the reason to `report`.

    `first_game` says what `resume` does. With `pick_level`, a setup that has no level gets the one
    that suits the player. `first_visit` may open another screen over the game.
    """
    sessions: list[Session] = []
    with closing(Autosave()) as autosave:
        appearance = _appearance(settings, autosave.choices)
        appearance.remember = autosave.choose
        if pick_level:
            setup = at_players_level(setup, autosave)
        first = first_game(setup, autosave, resume=resume, fixed_kind=settings.chooses_kind)

        def screen(host: Host) -> GameScreen:
            sessions.append(session := Session(first, host))
            if mistakes := settings.mistakes + appearance.keys.mistakes:
                session.notices += [Notice(mistake, "Setting:", "bad") for mistake in mistakes]
                session.notices.append(Notice(f"In {settings_path()}", tone="faint"))
            return GameScreen(session, appearance, first_visit or ignore)

        try:
            preferences = settings.preferences(autosave.choices, autosave.choose)
            yield SapperApp(screen, appearance, autosave, preferences)
        finally:
            for session in sessions:
                session.close()
    if autosave.trouble:
        report(f"nothing more could be saved: {autosave.trouble}")


def replay_app(replay: Replay, settings: Settings) -> SapperApp:
    """Return an app that shows one replay. It writes nothing."""
    from sapper.play.playback import Playback

    choices = _stored_choices()
    appearance = _appearance(settings, choices)

    def screen(host: Host) -> ActivityScreen[Playback]:
        return ActivityScreen(Playback(replay, host), appearance)

    return SapperApp(screen, appearance, Onlooker(), settings.preferences(choices))


def chosen_appearance(settings: Settings) -> Appearance:
    """Return the appearance that the player has chosen, without writing to the history."""
    return _appearance(settings, _stored_choices())


def _stored_choices() -> dict[str, str]:
    with suppress(HistoryError), History(patience=0) as history:
        return history.choices()
    return {}


def _appearance(settings: Settings, choices: dict[str, str]) -> Appearance:
    """Return the appearance that the settings give, or else that last chosen in the game."""
    theme, large = choices.get("theme", ""), settings.large_cells
    return Appearance(
        Keymap(settings.keys),
        theme=settings.theme or (theme if theme in THEMES else THEMES[0]),
        ascii=lacks_unicode(sys.stderr) if settings.ascii is None else settings.ascii,
        large_cells=choices.get("cells") != "small" if large is None else large,
    )
