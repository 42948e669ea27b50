BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE bookings (
	code TEXT NOT NULL, 
	status TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	restaurant TEXT NOT NULL, 
	place_key TEXT NOT NULL, 
	details TEXT NOT NULL, 
	day DATE NOT NULL, 
	starts_at DATETIME NOT NULL, 
	ends_at DATETIME NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "bookings" VALUES('MRV-579','confirmed','terminal:ann','Hinoki','terminal:chat:ann','{"zone":"Asia/Tokyo","party_size":2,"created_at":"2030-05-08T00:00:00Z","place":{"platform":"terminal","channel":"chat","thread":"ann"},"language":"ja","guest_name":"ann","tables":["A"],"notes":[{"text":"海老アレルギーがあります","kind":"allergy"}],"call":null,"group":null,"agreed":null,"by_staff":false,"allergies_read":false,"reminded":false,"still_coming":false,"late_minutes":null,"queue_number":0,"offer_until":null,"revision":0}','2030-05-10','2030-05-10 10:00:00.000000','2030-05-10 12:00:00.000000');
INSERT INTO "bookings" VALUES('PNG-984','pending','terminal:ben','Hinoki','terminal:chat:ben','{"zone":"Asia/Tokyo","party_size":8,"created_at":"2030-05-08T00:00:00Z","place":{"platform":"terminal","channel":"chat","thread":"ben"},"language":"en","guest_name":"ben","tables":["B","C"],"notes":[],"call":null,"group":null,"agreed":null,"by_staff":false,"allergies_read":false,"reminded":false,"still_coming":false,"late_minutes":null,"queue_number":0,"offer_until":null,"revision":0}','2030-05-10','2030-05-10 10:00:00.000000','2030-05-10 12:00:00.000000');
INSERT INTO "bookings" VALUES('RXT-227','waitlisted','terminal:cy','Hinoki','terminal:chat:cy','{"zone":"Asia/Tokyo","party_size":2,"created_at":"2030-05-08T00:00:00Z","place":{"platform":"terminal","channel":"chat","thread":"cy"},"language":"en","guest_name":"cy","tables":[],"notes":[],"call":null,"group":null,"agreed":null,"by_staff":false,"allergies_read":false,"reminded":false,"still_coming":false,"late_minutes":null,"queue_number":1,"offer_until":null,"revision":0}','2030-05-10','2030-05-10 10:00:00.000000','2030-05-10 12:00:00.000000');
INSERT INTO "bookings" VALUES('NVM-747','requested','terminal:dee','Chez Odile','terminal:chat:dee','{"zone":"Asia/Tokyo","party_size":3,"created_at":"2030-05-08T00:00:00Z","place":{"platform":"terminal","channel":"chat","thread":"dee"},"language":"en","guest_name":"dee","tables":[],"notes":[],"call":{"caller":"terminal:eli","caller_name":"eli","volunteer":null,"volunteer_name":"","confirmed_by":"","restaurant_knows":false},"group":{"members":[{"user":"terminal:eli","name":"eli","diet":[{"text":"I''m vegan","kind":"diet"}]}]},"agreed":null,"by_staff":false,"allergies_read":false,"reminded":false,"still_coming":false,"late_minutes":null,"queue_number":0,"offer_until":null,"revision":5}','2030-05-12','2030-05-12 10:00:00.000000','2030-05-12 12:00:00.000000');
CREATE TABLE history (
	id INTEGER NOT NULL, 
	code TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	who TEXT NOT NULL, 
	what TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(code) REFERENCES bookings (code)
);
INSERT INTO "history" VALUES(1,'MRV-579','2030-05-08 00:00:00.000000','terminal:ann','booked','2030-05-10 19:00 ×2 A');
INSERT INTO "history" VALUES(2,'PNG-984','2030-05-08 00:00:00.000000','terminal:ben','booked','2030-05-10 19:00 ×8 B+C');
INSERT INTO "history" VALUES(3,'RXT-227','2030-05-08 00:00:00.000000','terminal:cy','waitlisted','2030-05-10 19:00 ×2');
INSERT INTO "history" VALUES(4,'NVM-747','2030-05-08 00:00:00.000000','terminal:dee','booked','2030-05-12 19:00 ×2');
INSERT INTO "history" VALUES(5,'NVM-747','2030-05-08 00:00:00.000000','terminal:dee','opened','');
INSERT INTO "history" VALUES(6,'NVM-747','2030-05-08 00:00:00.000000','terminal:eli','joined','2030-05-12 19:00 ×2 → 2030-05-12 19:00 ×3');
INSERT INTO "history" VALUES(7,'NVM-747','2030-05-08 00:00:00.000000','terminal:eli','diet','');
INSERT INTO "history" VALUES(8,'NVM-747','2030-05-08 00:00:00.000000','terminal:eli','volunteered','');
INSERT INTO "history" VALUES(9,'NVM-747','2030-05-08 00:00:00.000000','terminal:dee','caller_accepted','');
CREATE TABLE holds (
	slot BIGINT NOT NULL, 
	restaurant TEXT NOT NULL, 
	table_name TEXT NOT NULL, 
	code TEXT NOT NULL, 
	PRIMARY KEY (slot, restaurant, table_name), 
	FOREIGN KEY(code) REFERENCES bookings (code)
);
INSERT INTO "holds" VALUES(6348792,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348793,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348794,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348795,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348796,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348797,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348798,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348799,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348800,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348801,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348802,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348803,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348804,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348805,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348806,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348807,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348808,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348809,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348810,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348811,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348812,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348813,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348814,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348815,'Hinoki','A','MRV-579');
INSERT INTO "holds" VALUES(6348792,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348793,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348794,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348795,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348796,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348797,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348798,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348799,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348800,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348801,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348802,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348803,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348804,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348805,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348806,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348807,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348808,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348809,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348810,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348811,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348812,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348813,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348814,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348815,'Hinoki','B','PNG-984');
INSERT INTO "holds" VALUES(6348792,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348793,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348794,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348795,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348796,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348797,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348798,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348799,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348800,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348801,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348802,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348803,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348804,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348805,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348806,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348807,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348808,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348809,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348810,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348811,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348812,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348813,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348814,'Hinoki','C','PNG-984');
INSERT INTO "holds" VALUES(6348815,'Hinoki','C','PNG-984');
CREATE TABLE jobs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	"key" TEXT NOT NULL, 
	lane TEXT, 
	kind TEXT NOT NULL, 
	platform TEXT NOT NULL, 
	payload TEXT NOT NULL, 
	due_at DATETIME, 
	retry_at DATETIME, 
	set_aside_at DATETIME, 
	worker BIGINT, 
	pinned_to BIGINT, 
	attempts INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	crashes INTEGER NOT NULL, 
	UNIQUE ("key")
);
INSERT INTO "jobs" VALUES(4,'remind:MRV-579',NULL,'remind','terminal','{"code": "MRV-579"}','2030-05-09 10:00:00.000000',NULL,NULL,NULL,NULL,0,0,0);
INSERT INTO "jobs" VALUES(9,'remind:PNG-984',NULL,'remind','terminal','{"code": "PNG-984"}','2030-05-09 10:00:00.000000',NULL,NULL,NULL,NULL,0,0,0);
INSERT INTO "jobs" VALUES(15,'lapse:RXT-227',NULL,'lapse','terminal','{"code": "RXT-227"}','2030-05-10 10:00:00.000000',NULL,NULL,NULL,NULL,0,0,0);
INSERT INTO "jobs" VALUES(20,'remind:NVM-747',NULL,'remind','terminal','{"code": "NVM-747"}','2030-05-11 10:00:00.000000',NULL,NULL,NULL,NULL,0,0,0);
INSERT INTO "jobs" VALUES(21,'nudge:NVM-747',NULL,'nudge','terminal','{"code": "NVM-747"}','2030-05-08 03:00:00.000000',NULL,NULL,NULL,NULL,0,0,0);
INSERT INTO "jobs" VALUES(56,'474618e019b94e46b5e6','run:98df4765bb53','run.step','terminal','{"run": "98df4765bb53"}','1970-01-01 00:00:00.000000',NULL,NULL,NULL,NULL,1,0,0);
INSERT INTO "jobs" VALUES(59,'a9191750af255848fb5f','in:terminal:chat:ivy','message','terminal','{"id": "unanswered", "place": {"platform": "terminal", "channel": "chat", "thread": "ivy"}, "user": "terminal:ivy", "text": "2 people Sunday 6pm", "name": "ivy"}','1970-01-01 00:00:00.000000',NULL,NULL,NULL,NULL,0,0,0);
CREATE TABLE records (
	kind TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	owner TEXT, 
	until DATETIME, 
	data TEXT NOT NULL, 
	PRIMARY KEY (kind, "key")
);
INSERT INTO "records" VALUES('person','terminal:ann','terminal:ann','2031-06-12 00:00:00.000000','{"language":"ja"}');
INSERT INTO "records" VALUES('pace','messages:fa3f1e0e5a7b1720107b',NULL,'2030-05-08 00:01:00.000000','{"level":2.0,"at":"2030-05-08T00:00:00Z","warned":false}');
INSERT INTO "records" VALUES('focus','terminal:chat:ann|terminal:ann','terminal:ann','2030-05-10 12:00:00.000000','{"code":"MRV-579"}');
INSERT INTO "records" VALUES('pace','messages:01402b4ac24d6688a4b3',NULL,'2030-05-08 00:01:00.000000','{"level":2.0,"at":"2030-05-08T00:00:00Z","warned":false}');
INSERT INTO "records" VALUES('focus','terminal:chat:ben|terminal:ben','terminal:ben','2030-05-10 12:00:00.000000','{"code":"PNG-984"}');
INSERT INTO "records" VALUES('pace','messages:720720efad472f850b6b',NULL,'2030-05-08 00:01:00.000000','{"level":2.0,"at":"2030-05-08T00:00:00Z","warned":false}');
INSERT INTO "records" VALUES('focus','terminal:chat:cy|terminal:cy','terminal:cy','2030-05-10 12:00:00.000000','{"code":"RXT-227"}');
INSERT INTO "records" VALUES('pace','messages:822f27f61b06f3c5fccf',NULL,'2030-05-08 00:01:00.000000','{"level":3.0,"at":"2030-05-08T00:00:00Z","warned":false}');
INSERT INTO "records" VALUES('focus','terminal:chat:dee|terminal:dee','terminal:dee','2030-05-12 12:00:00.000000','{"code":"NVM-747"}');
INSERT INTO "records" VALUES('pace','taps:822f27f61b06f3c5fccf',NULL,'2030-05-08 00:01:00.000000','{"level":1.0,"at":"2030-05-08T00:00:00Z","warned":false}');
INSERT INTO "records" VALUES('pace','messages:659b4adaa2e89e36cccd',NULL,'2030-05-08 00:01:00.000000','{"level":2.0,"at":"2030-05-08T00:00:00Z","warned":false}');
INSERT INTO "records" VALUES('tie','NVM-747|terminal:eli','terminal:eli','2031-05-12 12:00:00.000000','{"code":"NVM-747","diet":[]}');
INSERT INTO "records" VALUES('pace','taps:659b4adaa2e89e36cccd',NULL,'2030-05-08 00:01:00.000000','{"level":1.0,"at":"2030-05-08T00:00:00Z","warned":false}');
INSERT INTO "records" VALUES('pace','messages:b56bfe813a956aa16b32',NULL,'2030-05-08 00:01:00.000000','{"level":1.0,"at":"2030-05-08T00:00:00Z","warned":false}');
INSERT INTO "records" VALUES('closure','2030-05-09|Hinoki',NULL,'2030-05-11 15:00:00.000000','{"whole_day":true,"tables":[]}');
INSERT INTO "records" VALUES('pace','messages:07d8d2795d6d8b8cd742',NULL,'2030-05-08 00:01:00.000000','{"level":1.0,"at":"2030-05-08T00:00:00Z","warned":false}');
INSERT INTO "records" VALUES('draft','terminal:chat:flo|terminal:flo','terminal:flo','2030-05-09 00:00:00.000000','{"user":"terminal:flo","place":{"platform":"terminal","channel":"chat","thread":"flo"},"purpose":"new","code":null,"terms":"","was":null,"restaurant":"Hinoki","day":"2030-05-11","minute":1080,"party_size":3,"notes":[{"text":"by the window","kind":"seating"}],"day_options":[],"time_options":[],"meal":null,"full_at":null,"held_over":null,"by_staff":false,"guest_name":"","table":null,"asking":["confirm"],"offers":[],"token":"07d8d279bc8afde6","interrupted":false,"misses":0,"heard":"fc63e2aed61aecfed408afd2"}');
INSERT INTO "records" VALUES('pace','messages:a8d568cf8491680ae56b',NULL,'2030-05-08 00:01:00.000000','{"level":1.0,"at":"2030-05-08T00:00:00Z","warned":false}');
INSERT INTO "records" VALUES('draft','terminal:chat:gus|terminal:gus','terminal:gus','2030-05-09 00:00:00.000000','{"user":"terminal:gus","place":{"platform":"terminal","channel":"chat","thread":"gus"},"purpose":"new","code":null,"terms":"","was":null,"restaurant":"Hinoki","day":null,"minute":1140,"party_size":2,"notes":[],"day_options":[],"time_options":[],"meal":null,"full_at":null,"held_over":null,"by_staff":false,"guest_name":"","table":null,"asking":["date"],"offers":[{"intent":"off_topic","stated":false,"language":null,"acts":[],"mild":false,"restaurant":null,"dates":["2030-05-14"],"span":null,"times":[1140],"time_choice":false,"time_shift":null,"meal":null,"party_size":null,"party_change":null,"either":null,"guest_name":null,"notes":[],"rejected":[],"impossible":[],"names_booking":false,"code":null,"choice":null,"which_dates":[],"which_times":[],"late_minutes":null,"questions":[],"subject":"","complete":false,"refusal":null},{"intent":"off_topic","stated":false,"language":null,"acts":[],"mild":false,"restaurant":null,"dates":["2030-05-15"],"span":null,"times":[1140],"time_choice":false,"time_shift":null,"meal":null,"party_size":null,"party_change":null,"either":null,"guest_name":null,"notes":[],"rejected":[],"impossible":[],"names_booking":false,"code":null,"choice":null,"which_dates":[],"which_times":[],"late_minutes":null,"questions":[],"subject":"","complete":false,"refusal":null},{"intent":"off_topic","stated":false,"language":null,"acts":[],"mild":false,"restaurant":null,"dates":["2030-05-16"],"span":null,"times":[1140],"time_choice":false,"time_shift":null,"meal":null,"party_size":null,"party_change":null,"either":null,"guest_name":null,"notes":[],"rejected":[],"impossible":[],"names_booking":false,"code":null,"choice":null,"which_dates":[],"which_times":[],"late_minutes":null,"questions":[],"subject":"","complete":false,"refusal":null}],"token":"a8d568cfb3d16245","interrupted":false,"misses":0,"heard":"c576d8ab5bd18598d5de1d81"}');
INSERT INTO "records" VALUES('pace','messages:bd268b21f2818e92914a',NULL,'2030-05-08 00:01:00.000000','{"level":1.0,"at":"2030-05-08T00:00:00Z","warned":false}');
INSERT INTO "records" VALUES('tally','battle:2030-05-08:bd268b21f2818e92914a',NULL,'2030-05-10 00:00:00.000000','{"used":1}');
INSERT INTO "records" VALUES('run','98df4765bb53','terminal:hal','2030-05-11 00:00:00.000000','{"id":"98df4765bb53","activity":"battle","owner":"terminal:hal","place":{"platform":"terminal","channel":"chat","thread":"hal"},"language":"en","started_at":"2030-05-08T00:00:00Z","board":{"text":"Round 2 of 5","title":"Cooking battle: tomato, miso","facts":[["Madness","▰▰▰▰▰▰▱▱▱▱ 68"],["Consensus","▰▰▰▰▱▱▱▱▱▱ 40"]],"sections":[],"footer":"The Judge is deliberating…","buttons":[],"persona":null,"attachment":null},"status":"running","calls":5}');
INSERT INTO "records" VALUES('battle','98df4765bb53','terminal:hal','2030-05-11 00:00:00.000000','{"ingredients":["tomato","miso"],"proposals":[{"technique":"Bury it in embers.","pairing":"burnt white chocolate","pitch":"I bottle the sunset! So says the alchemist in round 1.","madness":59,"retort":""},{"technique":"Bury it in embers.","pairing":"burnt white chocolate","pitch":"I bottle the sunset! So says the alchemist in round 2.","madness":68,"retort":"Count your beans, clerk."}],"audits":[{"cost":"Nine pounds a plate, before the fire brigade.","feasibility":"Forty minutes an order.","hygiene":"Ash is not a garnish.","guests":"They asked for lunch.","demand":"Use the grill. So says the accountant in round 1."},{"cost":"Nine pounds a plate, before the fire brigade.","feasibility":"Forty minutes an order.","hygiene":"Ash is not a garnish.","guests":"They asked for lunch.","demand":"Use the grill. So says the accountant in round 2."}],"rulings":[{"reasons":"The smoke stays and the pit goes. So says the judge in round 1.","dish":"Embered Tomato in Miso Glass","description":"Smoke, salt and a little sweetness.","ingredients":["400 g tomatoes","2 tbsp white miso"],"steps":["Char the tomatoes for 6 minutes.","Glaze with the miso."],"consensus":40}]}');
INSERT INTO "records" VALUES('posted','run:98df4765bb53',NULL,'2030-05-15 00:00:00.000000','{"place":{"platform":"terminal","channel":"chat","thread":"hal"},"id":"9f077f97e70c5644f1f3","thread":{"platform":"terminal","channel":"chat","thread":"hal"}}');
INSERT INTO "records" VALUES('tally','tokens:2030-05-08',NULL,'2030-05-10 00:00:00.000000','{"used":500}');
CREATE TABLE seen (
	"key" TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "seen" VALUES('terminal:60e807f78ec1d1cba3bea4c7','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:c4483999f19c50037659ed63','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:a0ce87f7f629484b8e430478','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:d73de6463b55564379b11474','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:37c537f8a1c58d0787ec01eb','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:762eb6adb1bda99672c14730','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:37ac0c72672aa6bcb8c023c2','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:ca43c95014ce4e712ed5d8b5','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:6f4876423fa5d14a36ad4e23','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:42a4abde26bce84a52c88d09','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:015deb254db6071f683109fd','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:8fc4aca2eafce5a249db3e0e','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:a07b9a14764d7c0ec440e40b','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:638a64a32631dfdf24a458e4','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:fc63e2aed61aecfed408afd2','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:c576d8ab5bd18598d5de1d81','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:626a0eaa57fd59f74901182f','2030-05-08 00:00:00.000000');
INSERT INTO "seen" VALUES('terminal:unanswered','2030-05-08 00:00:00.000000');
CREATE INDEX bookings_by_sheet ON bookings (restaurant, day);
CREATE INDEX bookings_by_owner ON bookings (owner, ends_at);
CREATE INDEX bookings_by_place ON bookings (place_key, ends_at);
CREATE INDEX holds_by_booking ON holds (code);
CREATE INDEX history_by_booking ON history (code);
CREATE INDEX records_by_owner ON records (owner);
CREATE INDEX records_by_expiry ON records (until);
CREATE INDEX jobs_by_pin ON jobs (pinned_to);
CREATE INDEX jobs_by_due ON jobs (due_at);
CREATE INDEX jobs_by_worker ON jobs (worker);
CREATE INDEX jobs_by_lane ON jobs (lane, id);
CREATE INDEX seen_by_age ON seen (at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('jobs',59);
COMMIT;
