-- Everything that holds a client's text hangs from a scope, directly or through a job, and is
-- deleted with it. A table with a `scope` column moves as a whole when two scopes are joined.

CREATE TABLE scopes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    client TEXT UNIQUE,  -- NULL for the private scope of a job without a client
    created_at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;

CREATE TABLE scope_settings (
    scope INTEGER NOT NULL REFERENCES scopes ON DELETE CASCADE,
    name TEXT NOT NULL,
    value TEXT NOT NULL,  -- JSON
    PRIMARY KEY (scope, name)
) STRICT;

-- Deleted jobs and scopes whose traces outside their rows have yet to be removed.
CREATE TABLE purges (
    key TEXT PRIMARY KEY,
    created_at INTEGER NOT NULL
) STRICT;

-- Jobs

CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    scope INTEGER NOT NULL REFERENCES scopes ON DELETE CASCADE,
    name TEXT NOT NULL,
    source_language TEXT NOT NULL,
    target_language TEXT NOT NULL,
    pair TEXT NOT NULL,  -- `en-de` whatever the regions
    learn INTEGER NOT NULL DEFAULT 1,
    version INTEGER,  -- the current one; NULL until the first is stored whole
    created_at INTEGER NOT NULL DEFAULT (unixepoch()),
    opened_at REAL NOT NULL,
    position INTEGER NOT NULL DEFAULT 0,
    delivered_to TEXT NOT NULL DEFAULT '',
    segments INTEGER NOT NULL DEFAULT 0,
    done INTEGER NOT NULL DEFAULT 0,
    undelivered INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX jobs_by_scope ON jobs (scope);

-- Each version of the client's file that the job has been based on.
CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    path TEXT NOT NULL,
    options TEXT NOT NULL,  -- JSON: how it was read
    sample TEXT NOT NULL  -- JSON: the lowest hashes of its sources, to recognise a changed file
) STRICT;
CREATE INDEX versions_by_job ON versions (job);

CREATE TABLE originals (
    version INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
    name TEXT NOT NULL,
    shape TEXT NOT NULL,
    data BLOB NOT NULL  -- Zstandard
) STRICT;

-- Hashes of the bytes that belong to a job: its originals and its deliveries.
CREATE TABLE fingerprints (
    digest TEXT NOT NULL,
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    PRIMARY KEY (digest, job)
) STRICT, WITHOUT ROWID;

CREATE TABLE segments (
    version INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
    position INTEGER NOT NULL,
    -- As the file has it
    id TEXT NOT NULL,
    source TEXT NOT NULL,
    file_target TEXT NOT NULL,
    file_state TEXT NOT NULL,
    locked INTEGER NOT NULL,
    details TEXT NOT NULL,  -- JSON: match rate, context, notes, length limit, tags and the like
    -- The work
    mt TEXT NOT NULL,
    origin TEXT NOT NULL,  -- of `mt`
    target TEXT NOT NULL,
    state TEXT NOT NULL,
    provenance TEXT NOT NULL,
    confirmed_at REAL,  -- NULL unless it was confirmed here
    marks TEXT,  -- JSON: comment, annotations, dismissed highlights, ignored checks
    -- As last delivered; NULL where that is what the file has
    delivered_target TEXT,
    delivered_state TEXT,
    -- What was observed, which undo leaves alone
    seconds REAL NOT NULL DEFAULT 0,
    highlights TEXT,  -- JSON
    highlighted_by TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (version, position)
) STRICT;
CREATE INDEX confirmed_segments ON segments (version, confirmed_at) WHERE confirmed_at NOT NULL;

-- Edits that a changed version of the file could not take over.
CREATE TABLE leftovers (
    id INTEGER PRIMARY KEY,
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    position INTEGER,  -- NULL if the segment is gone
    segment_id TEXT NOT NULL,
    source TEXT NOT NULL,
    mine TEXT NOT NULL,
    theirs TEXT NOT NULL,
    comment TEXT NOT NULL
) STRICT;
CREATE INDEX leftovers_by_job ON leftovers (job);

-- The translation memory's own half: what was confirmed here.
CREATE VIEW confirmed AS
SELECT jobs.scope, jobs.pair, jobs.id AS job, jobs.name AS job_name, jobs.learn,
    segments.position, segments.id, segments.source, segments.mt, segments.target,
    segments.provenance, segments.confirmed_at
FROM jobs JOIN segments USING (version)
WHERE segments.confirmed_at NOT NULL;

-- Finished work from elsewhere

CREATE TABLE imported_examples (
    scope INTEGER NOT NULL REFERENCES scopes ON DELETE CASCADE,
    pair TEXT NOT NULL,
    id TEXT NOT NULL,
    record TEXT NOT NULL,  -- JSON, as in a hand-off file
    imported_at REAL NOT NULL,
    source TEXT AS (record ->> 'source'),
    post_edit TEXT AS (record ->> 'post_edit'),
    batch TEXT AS (record ->> 'job'),
    PRIMARY KEY (scope, pair, id)
) STRICT;

-- Memory, terms, spelling and suggestions

CREATE TABLE memories (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    scope INTEGER NOT NULL REFERENCES scopes ON DELETE CASCADE,
    pair TEXT NOT NULL,
    name TEXT NOT NULL,
    digest TEXT NOT NULL,
    size INTEGER NOT NULL DEFAULT 0,
    complete INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE memory_entries (
    id INTEGER PRIMARY KEY,
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    source TEXT NOT NULL,
    target TEXT NOT NULL
) STRICT;
CREATE INDEX entries_by_memory ON memory_entries (memory_id);

CREATE TABLE memory_indexes (
    id INTEGER PRIMARY KEY,
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    postings BLOB NOT NULL
) STRICT;

CREATE TABLE terms (
    id INTEGER PRIMARY KEY,
    scope INTEGER NOT NULL REFERENCES scopes ON DELETE CASCADE,
    pair TEXT NOT NULL,
    glossary TEXT NOT NULL,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    note TEXT NOT NULL DEFAULT '',
    forbidden INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX terms_by_scope ON terms (scope, pair);

CREATE TABLE suggestion_verdicts (
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    segment_id TEXT NOT NULL,
    key TEXT NOT NULL,
    taken INTEGER NOT NULL,
    PRIMARY KEY (job, segment_id, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE banned_suggestions (
    scope INTEGER NOT NULL REFERENCES scopes ON DELETE CASCADE,
    key TEXT NOT NULL,
    PRIMARY KEY (scope, key)
) STRICT, WITHOUT ROWID;

-- The personal word list serves every client, so it holds hashes and no text.
CREATE TABLE known_words (
    language TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (language, digest)
) STRICT, WITHOUT ROWID;
