"""The tables. A released version never changes: a later one is reached by adding a migration."""

APPLICATION_ID = 0x42524952  # "BRIR"

# Entry n holds the statements that take a database from version n to version n + 1.
MIGRATIONS = (
    (
        """CREATE TABLE settings (
            profile TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL,
            PRIMARY KEY (profile, name)
        ) WITHOUT ROWID""",
        # `outcome` is passed, wrong or uncounted. `mistakes` are ids, parted by spaces.
        """CREATE TABLE attempts (
            id INTEGER PRIMARY KEY, profile TEXT NOT NULL, time REAL NOT NULL,
            lesson TEXT NOT NULL, step TEXT NOT NULL, outcome TEXT NOT NULL,
            assisted INTEGER NOT NULL, mistakes TEXT NOT NULL, answers TEXT NOT NULL
        )""",
        "CREATE INDEX attempts_by_step ON attempts (profile, lesson, step)",
        """CREATE TABLE steps (
            profile TEXT NOT NULL, lesson TEXT NOT NULL, step TEXT NOT NULL,
            passed INTEGER NOT NULL DEFAULT 0, unassisted INTEGER NOT NULL DEFAULT 0,
            draft TEXT, report_heading TEXT NOT NULL DEFAULT '', report TEXT NOT NULL DEFAULT '',
            PRIMARY KEY (profile, lesson, step)
        ) WITHOUT ROWID""",
        # `number` is the card's place in the deal. Forecasts are fractions, written out.
        """CREATE TABLE forecasts (
            profile TEXT NOT NULL, deck TEXT NOT NULL, number INTEGER NOT NULL,
            round INTEGER NOT NULL, time REAL NOT NULL, card TEXT NOT NULL,
            forecast TEXT NOT NULL, outcome INTEGER NOT NULL, rivals TEXT NOT NULL,
            PRIMARY KEY (profile, deck, number)
        ) WITHOUT ROWID""",
        # This table and the next sum up the attempts, so that no screen has to read those.
        # `memory` is the scheduler's card, and `drill` the last one that counted.
        """CREATE TABLE skills (
            profile TEXT NOT NULL, skill TEXT NOT NULL, level INTEGER NOT NULL,
            mastered INTEGER NOT NULL, due REAL NOT NULL, memory TEXT NOT NULL,
            drill TEXT NOT NULL, tried INTEGER NOT NULL, clean INTEGER NOT NULL,
            PRIMARY KEY (profile, skill)
        ) WITHOUT ROWID""",
        # `owed` is how many drills that expose the mistake are still to be passed.
        # `step` is where it was last made, so that it counts once however often it is checked.
        """CREATE TABLE mistakes (
            profile TEXT NOT NULL, mistake TEXT NOT NULL, lesson TEXT NOT NULL,
            step TEXT NOT NULL, made INTEGER NOT NULL, owed INTEGER NOT NULL, time REAL NOT NULL,
            PRIMARY KEY (profile, mistake, lesson)
        ) WITHOUT ROWID""",
    ),
)

# Every table whose rows belong to a profile and go when it is erased.
RECORD_TABLES = ("attempts", "steps", "forecasts", "skills", "mistakes")
