"""The help for each activity: its topics, and what its commands do."""

from typing import NamedTuple


class Help(NamedTuple):
    """A page of help. A front end puts its own keys or buttons beside each meaning."""

    title: str
    topics: dict[str, str]  #: Paragraphs, by their titles.
    commands: dict[str, str]  #: Meanings, by the names of their commands with spaces between.


GAME_HELP = Help(
    "Help",
    {
        "Rules": "Open every cell that is not a mine. A number counts the mines in the eight cells "
        "around it: diagonals count. Flag the mines that you find. Once a number has that many "
        "flags, chord it to open the rest.",
        "Mouse": "Left opens, right flags. To chord, click a number, or use the middle button or "
        "both.",
        "Practice": "With a hint, risks, an undo, the bot, a retry, a seed, a given layout or "
        "flags from a number, a game counts towards no record.",
    },
    {
        "left down up right": "move",
        "far_left bottom top far_right": "jump to an edge",
        "open": "open or chord",
        "next previous": "next covered cell",
        "flag undo pause": "flag, undo, pause",
        "flag_around": "flag from a number",
        "pencil pencil_check pencil_clear": "pencil, check, clear",
        "hint": "hint, then its proof",
        "why": "why: prove this cell",
        "step_back more": "proof: step back, on",
        "overlay": "shade cells by risk",
        "bot_move bot_play": "bot: move, play on",
        "new retry": "new game, retry",
        "menu next_level": "menu, next level",
        "replay next_pause": "replay, its pauses",
        "copy": "copy the share code",
        "learn drill stats": "learn, drill, stats",
        "theme zoom preferences": "theme, zoom, options",
        "quit": "save and quit",
    },
)

ROUND_HELP = Help(
    "Help",
    {
        "Puzzles": "Open one cell that can be proved safe. Only your first answer counts, and a "
        "lucky guess is wrong. The flags that you are given are right.",
        "Rating": "It rises with each fresh puzzle that you solve unaided, and falls with each "
        "miss. A ? says that it is still settling.",
    },
    {
        "left down up right": "move, choose a miss",
        "next previous": "next covered cell",
        "open flag": "open, flag",
        "hint why": "hint, why (drills)",
        "step_back more": "proof: step back, on",
        "pencil pencil_clear": "pencil, clear marks",
        "new": "skip, or a new round",
        "retry": "summary: try it again",
        "back": "summary, then close",
        "quit": "quit",
    },
)

REPLAY_HELP = Help(
    "Keys in a replay",
    {},
    {
        "open": "play or pause",
        "left right": "a move back, or on",
        "far_left far_right": "the start, or the end with its review",
        "next previous": "the next guess or blunder, or the one before",
        "next_pause": "the longest pause and its proof; again for the next",
        "play_on": "play from here yourself, as practice",
        "slower faster": "speed",
        "hint": "hint",
        "why": "why a cell is safe or a mine; the arrows choose another",
        "overlay": "the risk of each cell",
        "more step_back": "the next step of a proof, or the one before",
        "quit": "close the replay",
    },
)

PLAY_ON_HELP = Help(
    "Playing from a replay",
    {},
    {
        **{name: GAME_HELP.commands[name] for name in ("open", "flag undo pause", "hint", "why")},
        "retry": "start from the same place again",
        "back quit": "go back to the replay",
    },
)

EDITOR_HELP = Help(
    "Help",
    {},
    {
        "enter": "agree with a doubtful cell, or else begin the next row",
        "agree_to_all": "agree with every doubtful cell",
        "next": "go to the next doubtful, clashing or safe cell",
        "backspace cover": "cover the cell before, or this one",
        "total board": "set the mine total, or the size and variant",
        "cut grow shrink": "then an arrow: cut that edge, add to it, take from it",
        "undo redo clear": "undo, redo, cover every cell",
        "hint step_back more": "show the proof in steps, go back, go on",
        "why": "prove this cell",
        "overlay theme zoom": "switch the risks, the theme, the size of cells",
        "paste": "paste a screenshot or text; a dropped file is read too",
        "save quit": "save, quit",
    },
)
