-- Version 3. A change needs a new version, and a migration from this one.
CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);

-- A row is a name that work came under, or a person on a roster. `person` leads from the first to the second.
-- `listed` is null for the first kind. Otherwise it is the place on the latest roster, or 0 if only on an earlier one.
CREATE TABLE IF NOT EXISTS students (
    student TEXT PRIMARY KEY, folder TEXT NOT NULL, folded TEXT NOT NULL UNIQUE,
    name TEXT, origin TEXT NOT NULL, person TEXT, listed INTEGER
);
CREATE INDEX IF NOT EXISTS students_by_person ON students (person);
-- A platform's id keeps its student when their name changes.
CREATE TABLE IF NOT EXISTS accounts (account TEXT PRIMARY KEY, student TEXT NOT NULL);

CREATE TABLE IF NOT EXISTS notebooks (digest TEXT PRIMARY KEY, notebook TEXT NOT NULL);
-- One row for each file of each hand-in.
CREATE TABLE IF NOT EXISTS attempts (
    id INTEGER PRIMARY KEY, student TEXT NOT NULL, exercise TEXT, digest TEXT, attempt TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS attempts_by_student ON attempts (student);
CREATE INDEX IF NOT EXISTS attempts_by_exercise ON attempts (exercise, digest);
CREATE TABLE IF NOT EXISTS exported (exercise TEXT PRIMARY KEY);
-- One row for each file that the site has acknowledged.
CREATE TABLE IF NOT EXISTS receipts (id TEXT PRIMARY KEY, receipt TEXT NOT NULL);

-- A result holds only while its fingerprint is that of the exercise's kit.
CREATE TABLE IF NOT EXISTS kits (exercise TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, sources TEXT);
CREATE TABLE IF NOT EXISTS results (
    id INTEGER PRIMARY KEY AUTOINCREMENT, exercise TEXT NOT NULL, digest TEXT NOT NULL,
    fingerprint TEXT NOT NULL, status TEXT NOT NULL, result TEXT NOT NULL, UNIQUE (exercise, digest)
);
CREATE TABLE IF NOT EXISTS figures (
    result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE, name TEXT NOT NULL, png BLOB NOT NULL,
    PRIMARY KEY (result, name)
);

-- Everything that a person decided. Rows are only ever added: the newest on each subject holds.
CREATE TABLE IF NOT EXISTS history (
    id INTEGER PRIMARY KEY, time TEXT NOT NULL, who TEXT NOT NULL, kind TEXT NOT NULL,
    student TEXT, exercise TEXT, part TEXT, value TEXT
);
CREATE INDEX IF NOT EXISTS history_by_student ON history (student);
CREATE INDEX IF NOT EXISTS history_by_kind ON history (kind);
-- The items of rubric.toml by id, as they were when last marked with, so that a reworded one keeps its id.
CREATE TABLE IF NOT EXISTS rubrics (
    exercise TEXT NOT NULL, question TEXT NOT NULL, items TEXT NOT NULL, PRIMARY KEY (exercise, question)
);

-- Where each marker is in a question: whose answer they have open, and whose they marked last. No grade rests on it.
CREATE TABLE IF NOT EXISTS places (
    marker TEXT NOT NULL, exercise TEXT NOT NULL, question TEXT NOT NULL,
    name TEXT, student TEXT, seen REAL, last_marked TEXT, PRIMARY KEY (marker, exercise, question)
);

-- Who may enter the site. `holder` is a student's key or a marker's name. Only hashes of secrets are kept.
CREATE TABLE IF NOT EXISTS site_keys (
    hash TEXT PRIMARY KEY, holder TEXT NOT NULL, is_student INTEGER NOT NULL, role TEXT NOT NULL,
    UNIQUE (holder, is_student)
);
CREATE TABLE IF NOT EXISTS site_sessions (
    hash TEXT PRIMARY KEY, key TEXT NOT NULL REFERENCES site_keys ON DELETE CASCADE, ends REAL NOT NULL
);
CREATE INDEX IF NOT EXISTS site_sessions_by_key ON site_sessions (key);
-- The notebooks on which the site has given hints before the return.
CREATE TABLE IF NOT EXISTS tries (attempt INTEGER PRIMARY KEY);

-- When each student's attempts or results last changed, by the count in `meta`. Null stands for everybody.
CREATE TABLE IF NOT EXISTS changed (student TEXT UNIQUE, change INTEGER NOT NULL);

-- What each feedback page was last rendered from, and the automatic score that a batch last reported.
CREATE TABLE IF NOT EXISTS pages (path TEXT PRIMARY KEY, stamp TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS reported (student TEXT NOT NULL, exercise TEXT, attempt TEXT NOT NULL, score REAL);
CREATE INDEX IF NOT EXISTS reported_by_student ON reported (student);
