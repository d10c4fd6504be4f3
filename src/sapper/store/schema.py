"""The history's schema, as the migrations that build it from nothing.

A released migration never changes. All other code knows only the latest version.
"""

APPLICATION_ID = int.from_bytes(b"SAPR")

_VERSION_1 = f"""
CREATE TABLE games (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    board       TEXT    NOT NULL,
    no_guess    INTEGER NOT NULL,
    first_click TEXT    NOT NULL,
    seed        BLOB,
    started     REAL    NOT NULL,
    seconds     REAL    NOT NULL,
    clicks      INTEGER NOT NULL,
    preopened   INTEGER NOT NULL,
    practice    TEXT    NOT NULL,
    result      TEXT    NOT NULL,
    counted     INTEGER NOT NULL,
    resumable   INTEGER NOT NULL
);
CREATE TABLE layouts (
    game  INTEGER PRIMARY KEY REFERENCES games,
    start INTEGER,
    mines BLOB NOT NULL
);
CREATE TABLE events (
    game    INTEGER NOT NULL REFERENCES games,
    number  INTEGER NOT NULL,
    seconds REAL    NOT NULL,
    action  TEXT    NOT NULL,
    cell    INTEGER,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE choices (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX counted_games ON games (board, no_guess, first_click, result, seconds) WHERE counted;
CREATE INDEX resumable_games ON games (id) WHERE resumable;
PRAGMA application_id = {APPLICATION_ID}
"""

_VERSION_3 = """
ALTER TABLE games ADD COLUMN level TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN fair INTEGER NOT NULL DEFAULT 0;
CREATE INDEX won_games ON games (board, no_guess, first_click, level, fair, counted, seconds)
    WHERE result = 'won'
"""

_VERSION_4 = """
ALTER TABLE games ADD COLUMN hints INTEGER NOT NULL DEFAULT 0;
CREATE INDEX seeded_games ON games (seed) WHERE seed IS NOT NULL;
CREATE TABLE lessons (
    name     TEXT PRIMARY KEY,
    solved   INTEGER NOT NULL,
    finished INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE searched (game INTEGER PRIMARY KEY REFERENCES games, clicks INTEGER NOT NULL);
CREATE TABLE cards (
    game     INTEGER NOT NULL REFERENCES games,
    event    INTEGER NOT NULL,
    level    TEXT    NOT NULL,
    pattern  TEXT    NOT NULL,
    position TEXT    NOT NULL,
    place    INTEGER NOT NULL,
    due      REAL    NOT NULL,
    memory   TEXT    NOT NULL,
    UNIQUE (game, event)
);
CREATE INDEX due_cards ON cards (due, level, pattern);
CREATE TABLE answers (
    id       INTEGER PRIMARY KEY,
    answered REAL    NOT NULL,
    level    TEXT    NOT NULL,
    pattern  TEXT    NOT NULL,
    correct  INTEGER NOT NULL,
    seconds  REAL    NOT NULL
);
CREATE INDEX answers_by_level ON answers (level);
CREATE INDEX answers_by_pattern ON answers (pattern)
"""

_VERSION_5 = """
ALTER TABLE games ADD COLUMN line_game TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN program TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN player TEXT NOT NULL DEFAULT '';
CREATE INDEX games_by_date ON games (started);
CREATE INDEX games_by_kind ON games (
    board, no_guess, first_click, level, fair, line_game, imported,
    started, id, result, seconds, counted
) WHERE counted;
CREATE TABLE wasted (
    game    INTEGER NOT NULL REFERENCES games,
    number  INTEGER NOT NULL,
    place   INTEGER NOT NULL,
    seconds REAL    NOT NULL,
    action  TEXT,
    cell    INTEGER,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE figures (
    game         INTEGER PRIMARY KEY REFERENCES games,
    last_move    REAL    NOT NULL,
    bbbv         INTEGER NOT NULL,
    bbbv_solved  INTEGER NOT NULL,
    all_clicks   INTEGER NOT NULL,
    effective    INTEGER NOT NULL,
    flags        INTEGER NOT NULL,
    left_clicks  INTEGER,
    right_clicks INTEGER,
    chords       INTEGER,
    zini         INTEGER,
    openings     INTEGER,
    islands      INTEGER
);
CREATE TABLE pauses (
    game    INTEGER NOT NULL REFERENCES games,
    pattern TEXT    NOT NULL,
    seconds REAL    NOT NULL,
    PRIMARY KEY (game, pattern)
) WITHOUT ROWID;
CREATE TABLE imports (
    digest BLOB PRIMARY KEY,
    game   INTEGER NOT NULL REFERENCES games
) WITHOUT ROWID
"""

_VERSION_6 = """
CREATE TABLE own_names (place INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE INDEX games_by_player ON games (player) WHERE player != '';
INSERT INTO own_names (name)
    SELECT player FROM games WHERE player != '' GROUP BY player
    HAVING count(*) >= 3 AND 2 * count(*) > (SELECT count(*) FROM games WHERE player != '');
UPDATE games SET seconds = 0, counted = 0 WHERE seconds > 0 AND seconds < 0.001;
UPDATE games SET hints = 1 WHERE hints = 0 AND practice LIKE '%hint%' AND NOT imported;
DROP INDEX games_by_kind;
CREATE INDEX games_by_kind ON games (
    board, no_guess, first_click, level, fair, line_game, imported, player,
    started, id, result, seconds, counted
) WHERE counted;
DROP INDEX due_cards;
CREATE INDEX due_cards ON cards (due, level, pattern, game)
"""

# Pauses are worked out again, since version 5 named them by another rule.
_VERSION_7 = """
CREATE TABLE paths (
    game   INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    points BLOB    NOT NULL,
    PRIMARY KEY (game, number)
);
DELETE FROM pauses;
ALTER TABLE pauses ADD COLUMN cases INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pauses ADD COLUMN finding REAL NOT NULL DEFAULT 0;
ALTER TABLE pauses ADD COLUMN travel REAL NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN bbbv_range TEXT NOT NULL DEFAULT '';
DROP INDEX games_by_kind;
CREATE INDEX games_by_kind ON games (
    board, no_guess, first_click, level, fair, bbbv_range, line_game, imported, player,
    started, id, result, seconds, counted
) WHERE counted;
DROP INDEX won_games;
CREATE INDEX won_games ON games (
    board, no_guess, first_click, level, fair, bbbv_range, counted, seconds
) WHERE result = 'won'
"""

# Drills used to have the level above the highest at which five of the last six answers were right.
_PASSED = (
    "(SELECT total(correct) >= 5 FROM "
    "(SELECT correct FROM answers WHERE level = '{}' ORDER BY id DESC LIMIT 6))"
)
_VERSION_8 = f"""
CREATE TABLE ratings (
    id         INTEGER PRIMARY KEY,
    rated      REAL NOT NULL,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL
);
INSERT INTO ratings SELECT 1, answered, CASE
        WHEN {_PASSED.format("hard")} THEN 2000
        WHEN {_PASSED.format("medium")} THEN 1600
        WHEN {_PASSED.format("easy")} THEN 1200
        ELSE 800
    END, 350, 0.09 FROM answers ORDER BY id DESC LIMIT 1;
DROP INDEX answers_by_level;
CREATE TABLE runs (
    id    INTEGER PRIMARY KEY,
    ended REAL    NOT NULL,
    kind  TEXT    NOT NULL,
    score INTEGER NOT NULL
);
ALTER TABLE lessons ADD COLUMN helped INTEGER NOT NULL DEFAULT 0;
ALTER TABLE lessons ADD COLUMN unaided INTEGER NOT NULL DEFAULT 0;
UPDATE lessons SET unaided = finished
"""

#: Item `n` takes a history from version `n` to the next.
MIGRATIONS = [
    _VERSION_1,
    "ALTER TABLE games ADD COLUMN rule_chosen INTEGER NOT NULL DEFAULT 1",
    _VERSION_3,
    _VERSION_4,
    _VERSION_5,
    _VERSION_6,
    _VERSION_7,
    _VERSION_8,
]
