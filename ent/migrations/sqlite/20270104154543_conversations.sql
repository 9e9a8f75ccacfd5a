-- +goose Up
-- disable the enforcement of foreign-keys constraints
PRAGMA foreign_keys = off;
-- add column "mentions" to table: "revisions"
ALTER TABLE `revisions` ADD COLUMN `mentions` text NULL;
-- create "new_tweets" table
CREATE TABLE `new_tweets` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `uuid` uuid NOT NULL, `parent_uuid` uuid NULL, `root_id` integer NOT NULL DEFAULT (0), `starter_id` integer NOT NULL DEFAULT (0), `kept_from_id` integer NOT NULL DEFAULT (0), `private_writer_id` integer NOT NULL DEFAULT (0), `visibility` integer NOT NULL DEFAULT (0), `shows_list` bool NOT NULL DEFAULT (false), `is_closed` bool NOT NULL DEFAULT (false), `is_opening` bool NOT NULL DEFAULT (false), `linked` bool NOT NULL DEFAULT (false), `create_time` integer NOT NULL, `occur_at` integer NULL, `footprint_kind` text NULL, `is_milestone` bool NOT NULL DEFAULT (false), `is_draft` bool NOT NULL DEFAULT (false), `version` integer NOT NULL, `editor_id` integer NOT NULL, `update_time` integer NOT NULL, `title` text NULL, `content` text NOT NULL, `hashtags` text NOT NULL, `given_hashtags` integer NOT NULL, `category` text NULL, `location` text NULL, `mentions` text NULL, `author_id` integer NOT NULL, `parent_id` integer NULL, `view_source_id` integer NULL, `edit_source_id` integer NULL, `view_list_id` integer NULL, `edit_list_id` integer NULL);
-- copy rows from old table "tweets" to new temporary table "new_tweets"
INSERT INTO `new_tweets` (`id`, `uuid`, `parent_uuid`, `linked`, `create_time`, `occur_at`, `footprint_kind`, `is_milestone`, `is_draft`, `version`, `editor_id`, `update_time`, `title`, `content`, `hashtags`, `given_hashtags`, `category`, `location`, `author_id`, `parent_id`, `view_source_id`, `edit_source_id`, `view_list_id`, `edit_list_id`) SELECT `id`, `uuid`, `parent_uuid`, `linked`, `create_time`, `occur_at`, `footprint_kind`, `is_milestone`, `is_draft`, `version`, `editor_id`, `update_time`, `title`, `content`, `hashtags`, `given_hashtags`, `category`, `location`, `author_id`, `parent_id`, `view_source_id`, `edit_source_id`, `view_list_id`, `edit_list_id` FROM `tweets`;
-- drop "tweets" table after copying rows
DROP TABLE `tweets`;
-- rename temporary table "new_tweets" to "tweets"
ALTER TABLE `new_tweets` RENAME TO `tweets`;
-- create index "tweets_uuid_key" to table: "tweets"
CREATE UNIQUE INDEX `tweets_uuid_key` ON `tweets` (`uuid`);
-- create index "tweet_authors" to table: "tweets"
CREATE INDEX `tweet_authors` ON `tweets` (`author_id`, `create_time`, `id`, `view_source_id`, `view_list_id`, `is_draft`, `starter_id`, `kept_from_id`, `visibility`);
-- create index "tweet_replies" to table: "tweets"
CREATE INDEX `tweet_replies` ON `tweets` (`parent_id`, `create_time`, `id`, `author_id`, `view_list_id`, `kept_from_id`, `visibility`);
-- create index "tweet_view_source_id_create_time" to table: "tweets"
CREATE INDEX `tweet_view_source_id_create_time` ON `tweets` (`view_source_id`, `create_time`);
-- create index "tweet_private_replies" to table: "tweets"
CREATE INDEX `tweet_private_replies` ON `tweets` (`view_source_id`, `private_writer_id`);
-- create index "tweet_footprints" to table: "tweets"
CREATE INDEX `tweet_footprints` ON `tweets` (`author_id`, `occur_at`);
-- create "conversation_mutes" table
CREATE TABLE `conversation_mutes` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `user_id` integer NOT NULL, `root_id` integer NOT NULL);
-- create index "conversationmute_user_id_root_id" to table: "conversation_mutes"
CREATE UNIQUE INDEX `conversationmute_user_id_root_id` ON `conversation_mutes` (`user_id`, `root_id`);
-- create index "conversationmute_root_id" to table: "conversation_mutes"
CREATE INDEX `conversationmute_root_id` ON `conversation_mutes` (`root_id`);
-- create "erasures" table
CREATE TABLE `erasures` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT);
-- put each reply in its conversation
UPDATE `tweets` AS r SET root_id = found.root_id, starter_id = found.starter_id FROM (WITH RECURSIVE placed (id, root_id, starter_id) AS (SELECT id, id, author_id FROM `tweets` WHERE parent_id IS NULL UNION ALL SELECT t.id, p.root_id, p.starter_id FROM placed p JOIN `tweets` t ON t.parent_id = p.id) SELECT * FROM placed WHERE id <> root_id) AS found WHERE found.id = r.id;
-- count each restricted reply as written while restricted
UPDATE `tweets` AS t SET private_writer_id = CASE WHEN t.editor_id = t.author_id THEN t.author_id ELSE -1 END WHERE t.parent_id IS NOT NULL AND (SELECT view_list_id FROM `tweets` s WHERE s.id = COALESCE(t.view_source_id, t.id)) IS NOT NULL;
-- take out of trends the replies that a block now hides
REPLACE INTO `miscounted_tweets` (`id`, `position`) SELECT t.id, 0 FROM `shuns` s JOIN `tweets` t ON t.author_id = s.other_id AND t.starter_id = s.user_id WHERE s.is_block = 1;
-- hide the tweets of accounts whose deletion was cut short
INSERT INTO `erasures` (`id`) SELECT id FROM `users` u WHERE deleted AND EXISTS (SELECT 1 FROM `tweets` WHERE author_id = u.id);
-- enable back the enforcement of foreign-keys constraints
PRAGMA foreign_keys = on;

-- +goose Down
-- reverse: create "erasures" table
DROP TABLE `erasures`;
-- reverse: create index "conversationmute_root_id" to table: "conversation_mutes"
DROP INDEX `conversationmute_root_id`;
-- reverse: create index "conversationmute_user_id_root_id" to table: "conversation_mutes"
DROP INDEX `conversationmute_user_id_root_id`;
-- reverse: create "conversation_mutes" table
DROP TABLE `conversation_mutes`;
-- reverse: create index "tweet_footprints" to table: "tweets"
DROP INDEX `tweet_footprints`;
-- reverse: create index "tweet_private_replies" to table: "tweets"
DROP INDEX `tweet_private_replies`;
-- reverse: create index "tweet_view_source_id_create_time" to table: "tweets"
DROP INDEX `tweet_view_source_id_create_time`;
-- reverse: create index "tweet_replies" to table: "tweets"
DROP INDEX `tweet_replies`;
-- reverse: create index "tweet_authors" to table: "tweets"
DROP INDEX `tweet_authors`;
-- reverse: create index "tweets_uuid_key" to table: "tweets"
DROP INDEX `tweets_uuid_key`;
-- reverse: create "new_tweets" table
DROP TABLE `new_tweets`;
-- reverse: add column "mentions" to table: "revisions"
ALTER TABLE `revisions` DROP COLUMN `mentions`;
