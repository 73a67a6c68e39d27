-- A class database as format 1 stores it. Every later release must open it, so it never changes.
PRAGMA application_id = 1112688963;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE ballots (
            event INTEGER NOT NULL, stage INTEGER NOT NULL, learner TEXT NOT NULL,
            ballot TEXT NOT NULL, PRIMARY KEY (event, stage, learner)
        ) WITHOUT ROWID;
INSERT INTO "ballots" VALUES(2,0,'af1fa95b7f865895','{"answers": ["1/16", "1/16", "1/4", "1/4"], "marks": [true, true, true, true], "mistakes": []}');
INSERT INTO "ballots" VALUES(2,0,'b916639cbfc9f2a3','{"answers": ["1/16", "1/16", "1/4", "3/8"], "marks": [true, true, true, false], "mistakes": ["res-added"]}');
INSERT INTO "ballots" VALUES(3,0,'af1fa95b7f865895','{"answers": ["7/10"], "marks": [], "mistakes": []}');
INSERT INTO "ballots" VALUES(3,0,'b916639cbfc9f2a3','{"answers": ["1/5"], "marks": [], "mistakes": []}');
INSERT INTO "ballots" VALUES(3,1,'af1fa95b7f865895','{"answers": ["2/5"], "marks": [], "mistakes": []}');
CREATE TABLE events (serial INTEGER PRIMARY KEY, event TEXT NOT NULL);
INSERT INTO "events" VALUES(2,'{"serial": 2, "topic": {"ledger": {"groups": ["0 0 0 1 at 0", "0 1 1 1 at 1"], "merged": false}}, "cards": [], "stage": 0, "phase": "open"}');
INSERT INTO "events" VALUES(3,'{"serial": 3, "topic": {}, "cards": [337, 353, 244, 315, 3], "stage": 1, "phase": "open"}');
CREATE TABLE keys (
            fingerprint TEXT NOT NULL, login TEXT NOT NULL, learner TEXT NOT NULL,
            PRIMARY KEY (fingerprint, login)
        );
INSERT INTO "keys" VALUES('key of ada','ada','af1fa95b7f865895');
CREATE TABLE learners (
            id TEXT PRIMARY KEY, name TEXT NOT NULL, alias TEXT NOT NULL, code TEXT NOT NULL
        );
INSERT INTO "learners" VALUES('af1fa95b7f865895','ada','Gentle Osprey','4ac88436668ae6d7efb0e5d7dac0d3d9e147da87e537b0ba810a6f2dc5989b9d');
INSERT INTO "learners" VALUES('b916639cbfc9f2a3','bob','Lunar Koala','e37de72cb6a407a433eabfaee215fba6be91e9e74b14dd86e3d95009512f1183');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "settings" VALUES('dealt','[337, 353, 244, 315, 3]');
INSERT INTO "settings" VALUES('join code','"RT2G-ZSKY"');
INSERT INTO "settings" VALUES('plan','{"led": false, "paused": false, "focus": {"serial": 1, "topic": {"lesson": "calibration", "step": "diagram"}}, "event": {"serial": 3, "topic": {}, "cards": [337, 353, 244, 315, 3], "stage": 1, "phase": "open"}}');
INSERT INTO "settings" VALUES('serial','3');
COMMIT;
