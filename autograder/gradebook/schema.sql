-- Version 1. A later version must still open tests/gradebook/sample-v1.sqlite, so add to this and never rename.
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);

-- `folder` is where the student's feedback goes. `name` is the roster's, if there is one.
CREATE TABLE students (
    student TEXT PRIMARY KEY, folder TEXT NOT NULL, folded TEXT NOT NULL UNIQUE, name TEXT NOT NULL DEFAULT ''
);
CREATE TABLE notebooks (digest TEXT PRIMARY KEY, notebook TEXT NOT NULL);

-- Each reading of a student's work from one source is a numbered run, which orders attempts that carry no time.
CREATE TABLE attempts (
    key TEXT PRIMARY KEY, student TEXT NOT NULL, submission TEXT NOT NULL, digest TEXT NOT NULL,
    source TEXT NOT NULL, first_run INTEGER NOT NULL, last_run INTEGER NOT NULL
);
CREATE INDEX attempts_by_student ON attempts (student);

-- A result holds only while its fingerprint is that of the exercise's kit.
CREATE TABLE kits (exercise TEXT PRIMARY KEY, fingerprint TEXT NOT NULL);
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT, exercise TEXT NOT NULL, digest TEXT NOT NULL,
    fingerprint TEXT NOT NULL, status TEXT NOT NULL, result TEXT NOT NULL, UNIQUE (exercise, digest)
);
CREATE TABLE figures (
    result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE, name TEXT NOT NULL, png BLOB NOT NULL,
    PRIMARY KEY (result, name)
);

-- Everything that a person decided. Rows are only ever added: the newest on each subject holds.
CREATE TABLE history (
    id INTEGER PRIMARY KEY, time TEXT NOT NULL, who TEXT NOT NULL, kind TEXT NOT NULL,
    student TEXT NOT NULL, exercise TEXT NOT NULL, part TEXT NOT NULL, value TEXT
);
CREATE INDEX history_by_subject ON history (student, kind, exercise, part);

-- What each feedback page was last rendered from, and the automatic score that a batch last reported.
CREATE TABLE pages (path TEXT PRIMARY KEY, stamp TEXT NOT NULL);
CREATE TABLE reported (
    student TEXT NOT NULL, exercise TEXT NOT NULL, attempt TEXT NOT NULL, score REAL,
    PRIMARY KEY (student, exercise)
);
