BEGIN TRANSACTION;
CREATE TABLE bans (who TEXT PRIMARY KEY, name TEXT, since BIGINT);
INSERT INTO "bans" VALUES('192.0.2.7','Troll',1798000000);
CREATE TABLE games (
            id TEXT PRIMARY KEY,
            place TEXT NOT NULL,
            sheet TEXT NOT NULL,
            started BIGINT,
            winners TEXT,
            holder TEXT);
INSERT INTO "games" VALUES('025895e7a149','host','{"id":"025895e7a149","place":"host","code":"NABI","setup":{"game":"cubirds","seats":2,"options":{"lay":"all"},"bots":0,"level":"easy","private":false,"hints":false,"turn_seconds":0,"pace":"normal"},"seed":"1","seats":[{"name":"Ada","identity":"key:Ada","rejoin_code":"KADXTC6P","left":true},{"name":"Zoé","identity":"guest:39f3b9a045069157","rejoin_code":"MMXSP2RJ"}],"creator":0,"started":1798168783}',1798168783,'[1]',NULL);
INSERT INTO "games" VALUES('7813ac93b372','host','{"id":"7813ac93b372","place":"host","code":"ZUPU","setup":{"game":"gobbit","seats":4,"options":{"expert":true,"circle":false,"target":12},"bots":3,"level":"easy","private":false,"hints":false,"turn_seconds":0,"pace":"normal"},"seed":"2","seats":[{"name":"Ada","identity":"key:Ada","rejoin_code":"GVNWT9XR"},{"name":"Bix","bot":"easy"},{"name":"Cleo","bot":"easy"},{"name":"Dodo","bot":"easy"}],"creator":0,"started":1798168783}',1798168783,NULL,'c0307e28212c1e84');
CREATE TABLE moves (
            game_id TEXT NOT NULL,
            number INTEGER NOT NULL,
            move TEXT NOT NULL,
            PRIMARY KEY (game_id, number));
INSERT INTO "moves" VALUES('025895e7a149',0,'{"lay":"parrot","row":0,"side":"right"}');
INSERT INTO "moves" VALUES('025895e7a149',1,'{"flock":"owl"}');
INSERT INTO "moves" VALUES('025895e7a149',2,'{"lay":"warbler","row":1,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',3,'{"flock":"owl"}');
INSERT INTO "moves" VALUES('025895e7a149',4,'{"lay":"magpie","row":3,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',5,'{"lay":"robin","row":1,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',6,'{"lay":"warbler","row":1,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',7,'{"flock":"robin"}');
INSERT INTO "moves" VALUES('025895e7a149',8,'{"lay":"magpie","row":3,"side":"right"}');
INSERT INTO "moves" VALUES('025895e7a149',9,'{"lay":"duck","row":3,"side":"right"}');
INSERT INTO "moves" VALUES('025895e7a149',10,'{"draw":false}');
INSERT INTO "moves" VALUES('025895e7a149',11,'{"lay":"warbler","row":0,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',12,'{"lay":"toucan","row":1,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',13,'{"lay":"flamingo","row":1,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',14,'{"flock":"toucan"}');
INSERT INTO "moves" VALUES('025895e7a149',15,'{"lay":"warbler","row":2,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',16,'{"lay":"parrot","row":2,"side":"right"}');
INSERT INTO "moves" VALUES('025895e7a149',17,'{"draw":false}');
INSERT INTO "moves" VALUES('025895e7a149',18,'{"lay":"magpie","row":1,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',19,'{"flock":"flamingo"}');
INSERT INTO "moves" VALUES('025895e7a149',20,'{"lay":"magpie","row":0,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',21,'{"flock":"warbler"}');
INSERT INTO "moves" VALUES('025895e7a149',22,'{"lay":"warbler","row":2,"side":"right"}');
INSERT INTO "moves" VALUES('025895e7a149',23,'{"flock":"parrot"}');
INSERT INTO "moves" VALUES('025895e7a149',24,'{"lay":"robin","row":3,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',25,'{"lay":"duck","row":2,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',26,'{"lay":"parrot","row":2,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',27,'{"flock":"duck"}');
INSERT INTO "moves" VALUES('025895e7a149',28,'{"lay":"warbler","row":2,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',29,'{"flock":"parrot"}');
INSERT INTO "moves" VALUES('025895e7a149',30,'{"lay":"robin","row":2,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',31,'{"flock":"flamingo"}');
INSERT INTO "moves" VALUES('025895e7a149',32,'{"lay":"owl","row":0,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',33,'{"lay":"duck","row":3,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',34,'{"flock":"warbler"}');
INSERT INTO "moves" VALUES('025895e7a149',35,'{"lay":"robin","row":1,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',36,'{"flock":"magpie"}');
INSERT INTO "moves" VALUES('025895e7a149',37,'{"lay":"robin","row":3,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',38,'{"lay":"toucan","row":2,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',39,'{"lay":"owl","row":0,"side":"right"}');
INSERT INTO "moves" VALUES('025895e7a149',40,'{"lay":"warbler","row":3,"side":"right"}');
INSERT INTO "moves" VALUES('025895e7a149',41,'{"draw":true}');
INSERT INTO "moves" VALUES('025895e7a149',42,'{"lay":"magpie","row":3,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',43,'{"lay":"magpie","row":3,"side":"right"}');
INSERT INTO "moves" VALUES('025895e7a149',44,'{"lay":"toucan","row":2,"side":"right"}');
INSERT INTO "moves" VALUES('025895e7a149',45,'{"lay":"warbler","row":3,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',46,'{"lay":"flamingo","row":0,"side":"right"}');
INSERT INTO "moves" VALUES('025895e7a149',47,'{"draw":true}');
INSERT INTO "moves" VALUES('025895e7a149',48,'{"lay":"robin","row":3,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',49,'{"lay":"magpie","row":0,"side":"right"}');
INSERT INTO "moves" VALUES('025895e7a149',50,'{"draw":true}');
INSERT INTO "moves" VALUES('025895e7a149',51,'{"lay":"magpie","row":0,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',52,'{"flock":"owl"}');
INSERT INTO "moves" VALUES('025895e7a149',53,'{"lay":"parrot","row":2,"side":"left"}');
INSERT INTO "moves" VALUES('025895e7a149',54,'{"flock":"toucan"}');
INSERT INTO "moves" VALUES('7813ac93b372',0,'{"flip":0}');
INSERT INTO "moves" VALUES('7813ac93b372',1,'{"flip":1}');
INSERT INTO "moves" VALUES('7813ac93b372',2,'{"flip":2}');
INSERT INTO "moves" VALUES('7813ac93b372',3,'{"flip":3}');
INSERT INTO "moves" VALUES('7813ac93b372',4,'{"slaps":[{"seat":3,"hit":"cemetery","ms":1270},{"seat":1,"hit":3,"ms":1443}]}');
INSERT INTO "moves" VALUES('7813ac93b372',5,'{"slaps":[{"seat":2,"hit":2,"ms":1165},{"seat":1,"hit":2,"ms":1322},{"seat":1,"hit":1,"ms":1462}]}');
INSERT INTO "moves" VALUES('7813ac93b372',6,'{"flip":0}');
INSERT INTO "moves" VALUES('7813ac93b372',7,'{"flip":1}');
INSERT INTO "moves" VALUES('7813ac93b372',8,'{"slaps":[{"seat":1,"hit":0,"ms":1148}]}');
INSERT INTO "moves" VALUES('7813ac93b372',9,'{"flip":2}');
INSERT INTO "moves" VALUES('7813ac93b372',10,'{"slaps":[{"seat":2,"hit":1,"ms":796}]}');
INSERT INTO "moves" VALUES('7813ac93b372',11,'{"flip":3}');
INSERT INTO "moves" VALUES('7813ac93b372',12,'{"flip":0}');
INSERT INTO "moves" VALUES('7813ac93b372',13,'{"flip":1}');
INSERT INTO "moves" VALUES('7813ac93b372',14,'{"slaps":[{"seat":1,"hit":1,"ms":1028}]}');
INSERT INTO "moves" VALUES('7813ac93b372',15,'{"flip":2}');
INSERT INTO "moves" VALUES('7813ac93b372',16,'{"slaps":[{"seat":2,"hit":2,"ms":1264}]}');
INSERT INTO "moves" VALUES('7813ac93b372',17,'{"flip":3}');
INSERT INTO "moves" VALUES('7813ac93b372',18,'{"flip":0}');
INSERT INTO "moves" VALUES('7813ac93b372',19,'{"slaps":[{"seat":3,"hit":0,"ms":1247}]}');
INSERT INTO "moves" VALUES('7813ac93b372',20,'{"flip":1}');
INSERT INTO "moves" VALUES('7813ac93b372',21,'{"slaps":[{"seat":3,"hit":1,"ms":903}]}');
INSERT INTO "moves" VALUES('7813ac93b372',22,'{"flip":2}');
INSERT INTO "moves" VALUES('7813ac93b372',23,'{"flip":3}');
INSERT INTO "moves" VALUES('7813ac93b372',24,'{"flip":0}');
INSERT INTO "moves" VALUES('7813ac93b372',25,'{"slaps":[{"seat":1,"hit":"cemetery","ms":1234},{"seat":3,"hit":"cemetery","ms":1421}]}');
INSERT INTO "moves" VALUES('7813ac93b372',26,'{"flip":1}');
CREATE TABLE players (
            identity TEXT PRIMARY KEY,
            name TEXT,
            name_key TEXT UNIQUE,
            settings TEXT NOT NULL DEFAULT '');
INSERT INTO "players" VALUES('key:Ada','Ada','ada','bell = true');
CREATE TABLE schema_version (version INTEGER NOT NULL);
INSERT INTO "schema_version" VALUES(1);
CREATE TABLE seats (
            game_id TEXT NOT NULL,
            seat INTEGER NOT NULL,
            identity TEXT NOT NULL,
            rejoin_code TEXT NOT NULL,
            PRIMARY KEY (game_id, seat));
INSERT INTO "seats" VALUES('025895e7a149',0,'key:Ada','KADXTC6P');
INSERT INTO "seats" VALUES('025895e7a149',1,'guest:39f3b9a045069157','MMXSP2RJ');
INSERT INTO "seats" VALUES('7813ac93b372',0,'key:Ada','GVNWT9XR');
CREATE INDEX games_by_holder ON games (holder);
CREATE INDEX seats_by_identity ON seats (identity);
CREATE INDEX seats_by_rejoin_code ON seats (rejoin_code);
COMMIT;
