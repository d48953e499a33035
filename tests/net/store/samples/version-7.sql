BEGIN TRANSACTION;
CREATE TABLE alerts (
            id TEXT PRIMARY KEY,
            profile TEXT NOT NULL,
            way TEXT NOT NULL,
            kind TEXT NOT NULL,
            about TEXT NOT NULL,
            made BIGINT NOT NULL,
            due BIGINT,
            tries INTEGER NOT NULL,
            UNIQUE (about, kind, profile, way));
CREATE TABLE bans (who TEXT PRIMARY KEY, name TEXT, since BIGINT, until BIGINT);
INSERT INTO "bans" VALUES('192.0.2.7','Troll',1798000000,NULL);
CREATE TABLE chat_lines (
            code TEXT NOT NULL,
            number BIGINT NOT NULL,
            identity TEXT NOT NULL,
            name TEXT NOT NULL,
            text TEXT NOT NULL,
            seated INTEGER NOT NULL,
            PRIMARY KEY (code, number));
CREATE TABLE chat_listeners (
            code TEXT NOT NULL,
            identity TEXT NOT NULL,
            first_line BIGINT NOT NULL,
            first_missed BIGINT,
            PRIMARY KEY (code, identity));
CREATE TABLE confirmations (counted_for TEXT NOT NULL, made BIGINT NOT NULL);
CREATE TABLE daily_devices (day TEXT NOT NULL, mark TEXT NOT NULL, PRIMARY KEY (day, mark));
CREATE TABLE daily_tries (
            game_id TEXT PRIMARY KEY,
            day TEXT NOT NULL,
            place INTEGER,
            ending TEXT,
            turns INTEGER,
            accuracy INTEGER);
CREATE TABLE days_off (
            profile TEXT NOT NULL,
            began BIGINT NOT NULL,
            ends BIGINT NOT NULL,
            year INTEGER NOT NULL);
CREATE TABLE devices (
            identity TEXT PRIMARY KEY,
            profile TEXT NOT NULL,
            linked BIGINT,
            seen BIGINT, label TEXT);
INSERT INTO "devices" VALUES('key:Ada','key:Ada',NULL,NULL,'Firefox, Android');
CREATE TABLE erasure (owed INTEGER NOT NULL);
INSERT INTO "erasure" VALUES(1);
CREATE TABLE former_seats (
            identity TEXT NOT NULL,
            game_id TEXT NOT NULL,
            PRIMARY KEY (identity, game_id));
CREATE TABLE games (
            id TEXT PRIMARY KEY,
            place TEXT NOT NULL,
            sheet TEXT NOT NULL,
            started BIGINT,
            winners TEXT,
            holder TEXT);
INSERT INTO "games" VALUES('025895e7a149','host','{"id":"025895e7a149","place":"host","code":"NABI","setup":{"game":"cubirds","seats":2,"options":{"lay":"all"},"bots":0,"level":"easy","private":false,"hints":false,"turn_seconds":0,"pace":"normal"},"seed":"1","seats":[{"name":"Ada","identity":"key:Ada","rejoin_code":"KADXTC6P","left":true},{"name":"Zoé","identity":"guest:39f3b9a045069157","rejoin_code":"MMXSP2RJ"}],"creator":0,"started":1798168783}',1798168783,'[1]',NULL);
INSERT INTO "games" VALUES('7813ac93b372','host','{"id":"7813ac93b372","place":"host","code":"ZUPU","setup":{"game":"gobbit","seats":4,"options":{"expert":true,"circle":false,"target":12},"bots":3,"level":"easy","private":false,"hints":false,"turn_seconds":0,"pace":"normal"},"seed":"2","seats":[{"name":"Ada","identity":"key:Ada","rejoin_code":"GVNWT9XR"},{"name":"Bix","bot":"easy"},{"name":"Cleo","bot":"easy"},{"name":"Dodo","bot":"easy"}],"creator":0,"started":1798168783}',1798168783,NULL,'c0307e28212c1e84');
CREATE TABLE header_changes (
            game_id TEXT NOT NULL,
            number BIGINT NOT NULL,
            change TEXT NOT NULL,
            PRIMARY KEY (game_id, number));
CREATE TABLE invitations (
            profile TEXT NOT NULL,
            game_id TEXT NOT NULL,
            sender TEXT NOT NULL,
            code TEXT NOT NULL,
            made BIGINT NOT NULL,
            PRIMARY KEY (profile, game_id));
CREATE TABLE moves (
            game_id TEXT NOT NULL,
            number INTEGER NOT NULL,
            move TEXT NOT NULL, made_at BIGINT, made_by TEXT,
            PRIMARY KEY (game_id, number));
INSERT INTO "moves" VALUES('025895e7a149',0,'{"lay":"parrot","row":0,"side":"right"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',1,'{"flock":"owl"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',2,'{"lay":"warbler","row":1,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',3,'{"flock":"owl"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',4,'{"lay":"magpie","row":3,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',5,'{"lay":"robin","row":1,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',6,'{"lay":"warbler","row":1,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',7,'{"flock":"robin"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',8,'{"lay":"magpie","row":3,"side":"right"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',9,'{"lay":"duck","row":3,"side":"right"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',10,'{"draw":false}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',11,'{"lay":"warbler","row":0,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',12,'{"lay":"toucan","row":1,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',13,'{"lay":"flamingo","row":1,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',14,'{"flock":"toucan"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',15,'{"lay":"warbler","row":2,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',16,'{"lay":"parrot","row":2,"side":"right"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',17,'{"draw":false}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',18,'{"lay":"magpie","row":1,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',19,'{"flock":"flamingo"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',20,'{"lay":"magpie","row":0,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',21,'{"flock":"warbler"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',22,'{"lay":"warbler","row":2,"side":"right"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',23,'{"flock":"parrot"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',24,'{"lay":"robin","row":3,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',25,'{"lay":"duck","row":2,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',26,'{"lay":"parrot","row":2,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',27,'{"flock":"duck"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',28,'{"lay":"warbler","row":2,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',29,'{"flock":"parrot"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',30,'{"lay":"robin","row":2,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',31,'{"flock":"flamingo"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',32,'{"lay":"owl","row":0,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',33,'{"lay":"duck","row":3,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',34,'{"flock":"warbler"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',35,'{"lay":"robin","row":1,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',36,'{"flock":"magpie"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',37,'{"lay":"robin","row":3,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',38,'{"lay":"toucan","row":2,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',39,'{"lay":"owl","row":0,"side":"right"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',40,'{"lay":"warbler","row":3,"side":"right"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',41,'{"draw":true}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',42,'{"lay":"magpie","row":3,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',43,'{"lay":"magpie","row":3,"side":"right"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',44,'{"lay":"toucan","row":2,"side":"right"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',45,'{"lay":"warbler","row":3,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',46,'{"lay":"flamingo","row":0,"side":"right"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',47,'{"draw":true}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',48,'{"lay":"robin","row":3,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',49,'{"lay":"magpie","row":0,"side":"right"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',50,'{"draw":true}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',51,'{"lay":"magpie","row":0,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',52,'{"flock":"owl"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',53,'{"lay":"parrot","row":2,"side":"left"}',NULL,NULL);
INSERT INTO "moves" VALUES('025895e7a149',54,'{"flock":"toucan"}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',0,'{"flip":0}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',1,'{"flip":1}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',2,'{"flip":2}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',3,'{"flip":3}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',4,'{"slaps":[{"seat":3,"hit":"cemetery","ms":1270},{"seat":1,"hit":3,"ms":1443}]}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',5,'{"slaps":[{"seat":2,"hit":2,"ms":1165},{"seat":1,"hit":2,"ms":1322},{"seat":1,"hit":1,"ms":1462}]}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',6,'{"flip":0}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',7,'{"flip":1}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',8,'{"slaps":[{"seat":1,"hit":0,"ms":1148}]}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',9,'{"flip":2}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',10,'{"slaps":[{"seat":2,"hit":1,"ms":796}]}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',11,'{"flip":3}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',12,'{"flip":0}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',13,'{"flip":1}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',14,'{"slaps":[{"seat":1,"hit":1,"ms":1028}]}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',15,'{"flip":2}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',16,'{"slaps":[{"seat":2,"hit":2,"ms":1264}]}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',17,'{"flip":3}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',18,'{"flip":0}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',19,'{"slaps":[{"seat":3,"hit":0,"ms":1247}]}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',20,'{"flip":1}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',21,'{"slaps":[{"seat":3,"hit":1,"ms":903}]}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',22,'{"flip":2}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',23,'{"flip":3}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',24,'{"flip":0}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',25,'{"slaps":[{"seat":1,"hit":"cemetery","ms":1234},{"seat":3,"hit":"cemetery","ms":1421}]}',NULL,NULL);
INSERT INTO "moves" VALUES('7813ac93b372',26,'{"flip":1}',NULL,NULL);
CREATE TABLE mutes (
            profile TEXT NOT NULL,
            speaker TEXT NOT NULL,
            name TEXT NOT NULL,
            since BIGINT NOT NULL,
            PRIMARY KEY (profile, speaker));
INSERT INTO "mutes" VALUES('key:Ada','0123456789abcdef','Troll',1);
CREATE TABLE night_entrants (
            night TEXT NOT NULL,
            identity TEXT NOT NULL,
            place INTEGER,
            PRIMARY KEY (night, identity));
CREATE TABLE nights (id TEXT PRIMARY KEY, name TEXT NOT NULL, sheet TEXT NOT NULL, finished BIGINT);
CREATE TABLE notice (text TEXT NOT NULL);
CREATE TABLE organiser_log (
            number BIGINT PRIMARY KEY,
            made BIGINT NOT NULL,
            actor TEXT,
            actor_name TEXT NOT NULL,
            deed TEXT NOT NULL,
            subject TEXT,
            subject_name TEXT NOT NULL,
            detail TEXT NOT NULL,
            seconds BIGINT);
CREATE TABLE organisers (profile TEXT PRIMARY KEY);
CREATE TABLE placings (
            result BIGINT NOT NULL,
            seat INTEGER NOT NULL,
            game TEXT NOT NULL,
            profile TEXT,
            rank INTEGER NOT NULL,
            bot TEXT,
            rung INTEGER,
            auto INTEGER NOT NULL,
            best_ms INTEGER,
            median_ms INTEGER,
            rated_as TEXT,
            mu DOUBLE PRECISION, score INTEGER, place INTEGER,
            PRIMARY KEY (result, seat));
INSERT INTO "placings" VALUES(1,0,'cubirds','key:Ada',1,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(1,1,'cubirds','guest:39f3b9a045069157',0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE players (
            identity TEXT PRIMARY KEY,
            name TEXT,
            name_key TEXT UNIQUE,
            settings TEXT NOT NULL DEFAULT '', seen BIGINT, former_name TEXT);
INSERT INTO "players" VALUES('key:Ada','Ada','adakey:Ada','bell = true',1798168783,NULL);
CREATE TABLE profiles (
            identity TEXT PRIMARY KEY,
            handle TEXT NOT NULL UNIQUE,
            last_name TEXT NOT NULL);
INSERT INTO "profiles" VALUES('key:Ada','5f73ada0bc011eeb','Ada');
CREATE TABLE rated_seats (
            game_id TEXT NOT NULL,
            seat INTEGER NOT NULL,
            game TEXT NOT NULL,
            rated_as TEXT NOT NULL,
            PRIMARY KEY (game_id, seat));
CREATE TABLE ratings (
            rated_as TEXT NOT NULL,
            game TEXT NOT NULL,
            mu DOUBLE PRECISION NOT NULL,
            sigma DOUBLE PRECISION NOT NULL,
            games INTEGER NOT NULL,
            wins INTEGER NOT NULL,
            PRIMARY KEY (rated_as, game));
CREATE TABLE ratings_owed (game TEXT PRIMARY KEY, changes BIGINT NOT NULL);
CREATE TABLE recoveries (
            profile TEXT PRIMARY KEY,
            code TEXT NOT NULL UNIQUE,
            issuer TEXT,
            expires BIGINT NOT NULL);
CREATE TABLE report_lines (
            report TEXT NOT NULL,
            place INTEGER NOT NULL,
            identity TEXT NOT NULL,
            name TEXT NOT NULL,
            text TEXT NOT NULL,
            PRIMARY KEY (report, place));
CREATE TABLE reports (
            id TEXT PRIMARY KEY,
            made BIGINT NOT NULL,
            reporter TEXT NOT NULL,
            reporter_name TEXT NOT NULL,
            game TEXT NOT NULL);
CREATE TABLE results (
            number BIGINT PRIMARY KEY,
            game_id TEXT NOT NULL UNIQUE,
            finished BIGINT NOT NULL,
            rated INTEGER NOT NULL);
INSERT INTO "results" VALUES(1,'025895e7a149',1798168783,0);
CREATE TABLE reviews (
            game_id TEXT NOT NULL,
            seat INTEGER NOT NULL,
            puzzles TEXT NOT NULL,
            PRIMARY KEY (game_id, seat));
CREATE TABLE schema_version (version INTEGER NOT NULL);
INSERT INTO "schema_version" VALUES(7);
CREATE TABLE seasons (
            season TEXT NOT NULL,
            game TEXT NOT NULL,
            rated_as TEXT NOT NULL,
            games INTEGER NOT NULL,
            wins INTEGER NOT NULL,
            PRIMARY KEY (season, game, rated_as));
CREATE TABLE seats (
            game_id TEXT NOT NULL,
            seat INTEGER NOT NULL,
            identity TEXT NOT NULL,
            rejoin_code TEXT NOT NULL,
            PRIMARY KEY (game_id, seat));
INSERT INTO "seats" VALUES('025895e7a149',0,'key:Ada','KADXTC6P');
INSERT INTO "seats" VALUES('025895e7a149',1,'guest:39f3b9a045069157','MMXSP2RJ');
INSERT INTO "seats" VALUES('7813ac93b372',0,'key:Ada','GVNWT9XR');
CREATE TABLE slow_games (
            game_id TEXT PRIMARY KEY,
            mover INTEGER,
            due BIGINT NOT NULL,
            listed INTEGER NOT NULL, spared_until BIGINT NOT NULL DEFAULT 0);
CREATE TABLE subscriptions (
            profile TEXT NOT NULL,
            way TEXT NOT NULL,
            target TEXT NOT NULL,
            language TEXT NOT NULL,
            stop_code TEXT NOT NULL UNIQUE,
            code TEXT NOT NULL,
            confirmed INTEGER NOT NULL,
            guesses INTEGER NOT NULL,
            PRIMARY KEY (profile, way));
CREATE TABLE tables (
            code TEXT PRIMARY KEY,
            game_id TEXT NOT NULL UNIQUE,
            evening TEXT NOT NULL,
            opener TEXT NOT NULL,
            expires BIGINT);
CREATE TABLE trusted_devices (
            game_id TEXT NOT NULL,
            profile TEXT NOT NULL,
            device TEXT NOT NULL,
            PRIMARY KEY (game_id, profile, device));
CREATE TABLE untold (
            profile TEXT NOT NULL,
            device TEXT NOT NULL,
            deed TEXT NOT NULL,
            entry TEXT NOT NULL,
            PRIMARY KEY (profile, device, deed));
CREATE TABLE uptime (seconds BIGINT NOT NULL);
INSERT INTO "uptime" VALUES(0);
CREATE INDEX games_by_holder ON games (holder);
CREATE INDEX seats_by_rejoin_code ON seats (rejoin_code);
CREATE INDEX devices_by_profile ON devices (profile);
CREATE INDEX placings_by_profile ON placings (profile, game, result, rank, best_ms);
CREATE INDEX ratings_by_game ON ratings (game, mu, games, rated_as);
CREATE INDEX seats_by_identity ON seats (identity, game_id);
CREATE INDEX tables_by_expiry ON tables (expires);
CREATE INDEX tables_by_opener ON tables (opener, expires);
CREATE INDEX slow_games_by_due ON slow_games (due);
CREATE INDEX slow_games_by_listing ON slow_games (listed, due);
CREATE INDEX rated_seats_by_rating ON rated_seats (rated_as);
CREATE INDEX mutes_by_speaker ON mutes (speaker);
CREATE INDEX chat_lines_by_identity ON chat_lines (identity);
CREATE INDEX chat_listeners_by_identity ON chat_listeners (identity);
CREATE INDEX confirmations_by_key ON confirmations (counted_for, made);
CREATE INDEX alerts_by_due ON alerts (way, due, made);
CREATE INDEX invitations_by_game ON invitations (game_id);
CREATE INDEX days_off_by_profile ON days_off (profile);
CREATE INDEX night_entrants_by_identity ON night_entrants (identity);
CREATE INDEX seasons_by_rating ON seasons (rated_as);
CREATE INDEX seasons_by_wins ON seasons (season, game, wins DESC, games, rated_as);
CREATE INDEX daily_tries_by_day ON daily_tries (day, place);
CREATE INDEX games_with_start ON games (id, started);
COMMIT;
