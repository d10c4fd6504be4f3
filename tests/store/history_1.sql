-- A version 1 history, as it was released. Never change this: every later release must open it.
PRAGMA application_id = 1396789330;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE choices (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE events (
    game    INTEGER NOT NULL REFERENCES games,
    number  INTEGER NOT NULL,
    seconds REAL    NOT NULL,
    action  TEXT    NOT NULL,
    cell    INTEGER,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,1,0.0,'open',5);
INSERT INTO "events" VALUES(1,2,1.0,'flag',3);
INSERT INTO "events" VALUES(1,3,2.0,'undo',NULL);
INSERT INTO "events" VALUES(1,4,3.0,'open',3);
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
INSERT INTO "games" VALUES(1,'5x2/2',0,'opening',NULL,1800000000.0,3.5,3,0,'undo','lost',0,0);
CREATE TABLE layouts (
    game  INTEGER PRIMARY KEY REFERENCES games,
    start INTEGER,
    mines BLOB NOT NULL
);
INSERT INTO "layouts" VALUES(1,5,X'1040');
CREATE INDEX counted_games ON games (board, no_guess, first_click, result, seconds) WHERE counted;
CREATE INDEX resumable_games ON games (id) WHERE resumable;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',1);
COMMIT;
