-- A progress database as format 1 stores it. Every later release must open it, so it never changes.
PRAGMA application_id = 1112688978;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY, profile TEXT NOT NULL, time REAL NOT NULL,
    lesson TEXT NOT NULL, step TEXT NOT NULL, outcome TEXT NOT NULL,
    assisted INTEGER NOT NULL, mistakes TEXT NOT NULL, answers TEXT NOT NULL
);
INSERT INTO "attempts" VALUES(1,'',1.79906624311533474918e+09,'lab','lab','wrong',0,'res-added','["1/16", "1/16", "1/4", "3/8"]');
INSERT INTO "attempts" VALUES(2,'',1.79906624314185810084e+09,'practice','audit-1-7563','passed',0,'','["0.034", "0.04", "0.24", "0.234"]');
INSERT INTO "attempts" VALUES(3,'',1.79906624318831157688e+09,'real-archive','event','passed',0,'','["Over 0.2 mm in a day at Tampere, 2003, 24 hours ahead"]');
CREATE TABLE forecasts (
    profile TEXT NOT NULL, deck TEXT NOT NULL, number INTEGER NOT NULL,
    round INTEGER NOT NULL, time REAL NOT NULL, card TEXT NOT NULL,
    forecast TEXT NOT NULL, outcome INTEGER NOT NULL, rivals TEXT NOT NULL,
    PRIMARY KEY (profile, deck, number)
) WITHOUT ROWID;
INSERT INTO "forecasts" VALUES('','weather',0,1,1.79906624317043542862e+09,'Seattle 2014-09-29','7/10',1,'{"climatology": "7/25", "persistence": "1/4", "cue model": "17/100"}');
INSERT INTO "forecasts" VALUES('','weather',1,1,1.79906624317210650444e+09,'New York 2014-09-05','7/20',0,'{"climatology": "7/25", "persistence": "7/25", "cue model": "3/10"}');
CREATE TABLE mistakes (
    profile TEXT NOT NULL, mistake TEXT NOT NULL, lesson TEXT NOT NULL,
    step TEXT NOT NULL, made INTEGER NOT NULL, owed INTEGER NOT NULL, time REAL NOT NULL,
    PRIMARY KEY (profile, mistake, lesson)
) WITHOUT ROWID;
INSERT INTO "mistakes" VALUES('','res-added','lab','lab',1,1,1.79906624311533474918e+09);
CREATE TABLE settings (
    profile TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL,
    PRIMARY KEY (profile, name)
) WITHOUT ROWID;
INSERT INTO "settings" VALUES('','drill','{"number": 2, "code": "audit-2-21064", "mistake": "res-added", "draft": {"opening": {"groups": [], "merged": false}, "ledger": {"groups": [], "merged": false}, "dials": {}, "answers": ["", "", "", ""], "checked": false, "hints": [0, 0, 0, 0, 0], "assisted": false, "wrong_tries": 0, "values_shown": false}}');
INSERT INTO "settings" VALUES('','lesson','honest-odds');
INSERT INTO "settings" VALUES('','seed','0fb7673e990743aa');
INSERT INTO "settings" VALUES('','step:honest-odds','valley');
INSERT INTO "settings" VALUES('','step:real-archive','event');
INSERT INTO "settings" VALUES('','theme','light');
CREATE TABLE skills (
    profile TEXT NOT NULL, skill TEXT NOT NULL, level INTEGER NOT NULL,
    mastered INTEGER NOT NULL, due REAL NOT NULL, memory TEXT NOT NULL,
    drill TEXT NOT NULL, tried INTEGER NOT NULL, clean INTEGER NOT NULL,
    PRIMARY KEY (profile, skill)
) WITHOUT ROWID;
INSERT INTO "skills" VALUES('','audit',2,0,1.7990668431419250965e+09,'{"card_id": 0, "state": 1, "step": 1, "stability": 2.3065, "difficulty": 2.118103970459016, "due": "2027-01-04T12:47:23.141925+00:00", "last_review": "2027-01-04T12:37:23.141925+00:00"}','audit-1-7563',1,1);
CREATE TABLE steps (
    profile TEXT NOT NULL, lesson TEXT NOT NULL, step TEXT NOT NULL,
    passed INTEGER NOT NULL DEFAULT 0, unassisted INTEGER NOT NULL DEFAULT 0,
    draft TEXT, report_heading TEXT NOT NULL DEFAULT '', report TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (profile, lesson, step)
) WITHOUT ROWID;
INSERT INTO "steps" VALUES('','honest-odds','valley',0,0,'{"opening": {"groups": [], "merged": false}, "ledger": {"groups": [], "merged": false}, "dials": {"q": "0.6", "p": "0.1"}, "answers": [], "checked": false, "hints": [0], "assisted": false, "wrong_tries": 0, "values_shown": false}','','');
INSERT INTO "steps" VALUES('','lab','lab',0,0,'{"opening": {"groups": ["A: 0 0 0 1 at 0", "B: 0 1 1 1 at 1"], "merged": false}, "ledger": {"groups": ["A: 0 0 0 1 at 0", "B: 0 1 1 1 at 1"], "merged": false}, "dials": {}, "answers": ["1/16", "1/16", "1/4", "3/8"], "checked": true, "hints": [0, 0, 0, 0, 0], "assisted": false, "wrong_tries": 1, "values_shown": false}','','');
INSERT INTO "steps" VALUES('','real-archive','event',1,1,'{"opening": {"groups": [], "merged": false}, "ledger": {"groups": [], "merged": false}, "dials": {}, "answers": ["Over 0.2 mm in a day at Tampere, 2003, 24 hours ahead"], "checked": true, "hints": [0], "assisted": false, "wrong_tries": 0, "values_shown": false}','Event and lead time','More than 0.2 mm of rain in a day at Tampere in 2003, as forecast 24 hours ahead by the Finnish Meteorological Institute.');
CREATE INDEX attempts_by_step ON attempts (profile, lesson, step);
COMMIT;
