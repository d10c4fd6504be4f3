"""One open page: its connection to the history, its session, and the screen at its address.

It knows no transport. That hands it each message as text, calls `tick`, and sends what it is given.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from functools import partial
from urllib.parse import parse_qsl, quote, unquote

from sapper.core.errors import InputError, LimitError, SapperError
from sapper.core.setup import Setup, daily_setup
from sapper.core.words import quoted, sentence, whole_number
from sapper.formats.signatures import CODE
from sapper.play.host import Clock, Host, Worker
from sapper.play.menu import GameForm, at_players_level, first_game
from sapper.play.record import Record, Result
from sapper.play.session import Session
from sapper.play.training.daily import chosen_day
from sapper.play.training.drill import Drill
from sapper.play.training.log import RunKind
from sapper.play.training.runs import Run
from sapper.play.training.study import Study
from sapper.play.view import Command
from sapper.store.autosave import Autosave
from sapper.store.history import History
from sapper.store.lesson_files import all_lessons
from sapper.store.settings import load_settings
from sapper.web import backups, forms, pages, records
from sapper.web.ask import AskScreen
from sapper.web.games import PlayScreen, ReplayScreen
from sapper.web.imports import Import
from sapper.web.protocol import LONGEST_MESSAGE, MOST_A_SECOND, Data, Message, PageClock
from sapper.web.screen import BoardScreen, Context, Screen

_FOR_SCREENS = {"command", "mouse", "window", "set", "ask"}
_LONGEST_WITH_A_CODE = 100_000
_PAGES: dict[str, Callable[[Context], Screen]] = {
    "learn": pages.Course,
    "drills": pages.Drills,
    "help": pages.HelpPage,
    "progress": records.Training,
    "settings": forms.SettingsPage,
    "restore": forms.SettingsPage,  # Its file is gone after a reload.
}


@dataclass
class FirstGame:
    """What a tab plays first."""

    usual: Setup  #: It stands where there is no game to resume, and none was ever chosen.
    #: A game that was asked for in so many words. Tabs get it until it is begun or given up.
    asked: Setup | None = None
    pick_level: bool = True  #: Whether a setup with no level gets the one that suits the player.


class Tab:
    """Answers one page."""

    def __init__(
        self,
        send: Callable[[str], object],
        clock: Clock,
        worker: Worker,
        first: FirstGame,
        *,
        in_browser: bool = False,
    ) -> None:
        self._send_text, self._first = send, first
        self._page_clock = PageClock(clock)
        self._session: Session | None = None
        self._game_before: int | None = None
        self._import: Import | None = None
        self._screen: Screen | None = None
        self._visits = 0
        self._address = ""  # As the page has it.
        self._drawn: Data = {}
        self._dropping = False
        self._open_history(Host(clock, worker=worker), in_browser)

    def _open_history(self, host: Host, in_browser: bool) -> None:
        saver, settings = Autosave(), load_settings()
        preferences = settings.preferences(saver.choices, saver.choose)
        host = host._replace(saver=saver, preferences=preferences)
        ways = self._send, self._lead_to, self._draw
        self._context = Context(host, saver, settings, *ways, in_browser)
        self._send(forms.page_settings(self._context))

    @property
    def tick_seconds(self) -> float:
        """How soon `tick` is next due."""
        return self._screen.tick_seconds if self._screen else Screen.tick_seconds

    def receive(self, text: str | bytes) -> None:
        """Handle a message. A faulty one gets a toast, and changes nothing."""
        was_dropping, self._dropping = self._dropping, not self._page_clock.admit()
        try:
            if not self._dropping:
                self._take(Message(text))
            elif not was_dropping:
                raise LimitError(
                    f"more than {MOST_A_SECOND:,} messages in a second are passed over"
                )
        except SapperError as error:
            self._context.toast(sentence(error), "bad")
        self._draw()

    def tick(self) -> None:
        """Let time pass."""
        if self._screen:
            self._screen.tick()
            self._draw()

    def close(self) -> None:
        """Save the game, and let other programs have it."""
        if self._screen and not isinstance(self._screen, PlayScreen):
            self._screen.close()
        if session := self._session:
            session.close()
            if session.attempt.begun or session.attempt.record.setup != self._first.asked:
                self._first.asked = None
        self._screen = self._session = None
        self._context.saver.close()

    @contextmanager
    def _history_closed(self) -> Iterator[None]:
        self.close()
        try:
            yield
        finally:
            self._open_history(self._context.host, self._context.in_browser)
            self._game_before = None
            self._lead_to("/settings")

    def _take(self, message: Message) -> None:
        if message.type == "go":
            self._game_before = int(message.number("game") or 0)
            self._address = message.text("address")
            self._show(self._address)
        elif message.type == "file":
            self._import = self._import or Import(self._context, self._take_file)
            self._import.add(message)
        elif message.type == "files_end":
            ended, self._import = self._import, None
            if ended:
                ended.finish()
        elif message.type == "command" and message.text("name") == "theme":
            forms.next_theme(self._context)
        elif message.type == "ask" and (code := _pasted_code(message)):
            self._lead_to(f"/play?code={code}")
        elif message.type not in _FOR_SCREENS:
            raise InputError(f"{quoted(message.type)} is not a type of message")
        else:
            if message.type == "ask" and not isinstance(self._screen, AskScreen):
                self._lead_to("/ask")
            if self._screen:
                self._screen.take(message, self._page_clock.time_of(message))

    def _send(self, data: Data) -> None:
        self._send_text(json.dumps(data, separators=(",", ":"), allow_nan=False))

    def _draw(self) -> None:
        """Send the screen, unless the page has it as it is."""
        if not (screen := self._screen):
            return
        drawn = screen.drawn() | {"visit": self._visits}
        if screen.address != self._address:
            self._address = screen.address
            self._send({"type": "address", "address": screen.address, "push": False})
        cells = {name: drawn.pop(name) for name in ("cells", "looks", "fresh") if name in drawn}
        if cells or drawn != self._drawn:
            self._drawn = drawn
            self._send(drawn | cells)

    # Addresses.

    def _lead_to(self, address: str, screen: Screen | None = None) -> None:
        """Go to another address, as a link would."""
        self._show(address, screen)
        assert self._screen
        self._address = self._screen.address
        self._send({"type": "address", "address": self._address, "push": True})

    def _take_file(self, data: bytes) -> None:
        """Go to a lone file that is no replay: a backup to restore, or else a position."""
        if backups.is_backup(data):
            self._lead_to("/restore", backups.Restore(self._context, data, self._history_closed))
            return
        if not isinstance(self._screen, AskScreen):
            self._lead_to("/ask")
        assert isinstance(self._screen, AskScreen)
        self._screen.load(data)

    def _show(self, address: str, screen: Screen | None = None) -> None:
        if self._screen:
            self._screen.close()
        self._screen = None
        path, _, query = address.partition("?")
        name, _, which = path.strip("/").partition("/")
        try:
            screen = screen or self._screen_for(
                name or "play", unquote(which), dict(parse_qsl(query))
            )
        except SapperError as error:
            screen = pages.Trouble(self._context, address, sentence(error))
        self._screen, self._visits = screen, self._visits + 1

    def _screen_for(self, name: str, which: str, query: dict[str, str]) -> Screen:
        context = self._context
        screens: dict[str, Callable[[], Screen]] = {
            "replay": lambda: self._replay(which),
            "stats": lambda: records.Stats(context, which),
        }
        if which:
            screens |= {
                "play": lambda: self._resume(which),
                "daily": lambda: self._play(_daily_of(which)),
                "learn": lambda: self._lesson(which),
            }
        else:
            screens |= {
                "play": lambda: self._play(_setup_in(query) if query else None),
                "daily": lambda: pages.Dailies(context, query.get("month", "")),
                "new": lambda: forms.NewGame(context, self._the_session()),
                "drill": lambda: self._drill(query.get("level"), query.get("pattern")),
                "ask": lambda: AskScreen(context, query.get("position", "")),
                **{it: partial(page, context) for it, page in _PAGES.items()},
            }
        if which in tuple(RunKind):
            screens["run"] = lambda: self._run(RunKind(which))
        if name not in screens:
            raise InputError("there is no such page")
        return screens[name]()

    def _drill(self, level: str | None, pattern: str | None) -> Screen:
        drill = Drill(self._context.host, level, pattern)
        address = pages.drill_address(level=level, pattern=pattern)
        return BoardScreen(self._context, drill, address, "Drill", "/drills")

    def _run(self, kind: RunKind) -> Screen:
        run = Run(self._context.host, kind)
        return BoardScreen(self._context, run, f"/run/{kind}", kind.title(), "/drills")

    def _play(self, setup: Setup | None) -> Screen:
        session = self._the_session()
        session.do(Command("show"))
        if setup:  # A link from anywhere can lead here, so it must not cost the game in play.
            forms.begin(session, setup, keep=True)
        return PlayScreen(self._context, session)

    def _resume(self, which: str) -> Screen:
        number = whole_number(which)
        unfinished: list[int] = self._context.saver.read(History.resumable, [])
        if number is None or number not in unfinished:
            raise InputError(f"{quoted(which)} is not the number of an unfinished game")
        screen = self._play(None)
        self._the_session().resume(number)
        return screen

    def _lesson(self, name: str) -> Screen:
        for lesson in all_lessons()[0]:
            if lesson.name == name:
                study, address = Study(lesson, self._context.host), f"/learn/{quote(name)}"
                return BoardScreen(self._context, study, address, lesson.title, "/learn")
        raise InputError(f"{quoted(name)} is not a lesson")

    def _replay(self, which: str) -> Screen:
        """Show a game by its number; or else the one that has just ended, or the latest."""
        session, number = self._session, whole_number(which)
        if which and number is None:
            raise InputError(f"{quoted(which)} is not the number of a game")
        if not which and session and session.game.over and (own := session.attempt.record.replay):
            return ReplayScreen(self._context, own, session.attempt.record.number)
        return ReplayScreen(self._context, *records.stored_replay(number))

    # The session.

    def _the_session(self) -> Session:
        if self._session is None:
            self._session = Session(self._first_game(), self._context.host)
        return self._session

    def _first_game(self) -> Setup | Record:
        first, saver = self._first, self._context.saver
        record = saver.reopen(self._game_before) if self._game_before and not first.asked else None
        if record and record.result is not Result.ABANDONED and not record.imported:
            return record
        setup = first.asked or first.usual
        if first.pick_level or not first.asked:
            setup = at_players_level(setup, saver)
        first.asked = first.asked and setup
        fixed = self._context.settings.chooses_kind
        with suppress(SapperError):  # Such as a daily puzzle that is open in another window.
            return first_game(setup, saver, resume=not first.asked, fixed_kind=fixed)
        return first.usual


def _pasted_code(message: Message) -> str | None:
    """Return the share code in what a friend has sent, which may be a link or a sentence."""
    text = message.text("text", LONGEST_MESSAGE)
    found = len(text) <= _LONGEST_WITH_A_CODE and CODE.search(text)
    return found[0] if found else None


def _daily_of(day: str) -> Setup:
    return daily_setup(date.today() if day == "today" else chosen_day(day))


def _setup_in(query: dict[str, str]) -> Setup:
    """Return the game that an address asks for, with the fields of the form for a new game."""
    form = GameForm.of(Setup.usual(forms.USUAL_BOARD))
    for field, value in query.items():
        form = forms.with_field(form, field, value)
    return form.setup()
