-- +goose Up
-- modify "revisions" table
ALTER TABLE `revisions` ADD COLUMN `mentions` longtext NULL;
-- modify "tweets" table
ALTER TABLE `tweets` DROP INDEX `tweet_authors`, DROP INDEX `tweet_replies`;
-- modify "tweets" table
ALTER TABLE `tweets` ADD COLUMN `root_id` bigint NOT NULL DEFAULT 0, ADD COLUMN `starter_id` bigint NOT NULL DEFAULT 0, ADD COLUMN `kept_from_id` bigint NOT NULL DEFAULT 0, ADD COLUMN `private_writer_id` bigint NOT NULL DEFAULT 0, ADD COLUMN `visibility` tinyint NOT NULL DEFAULT 0, ADD COLUMN `shows_list` bool NOT NULL DEFAULT 0, ADD COLUMN `is_closed` bool NOT NULL DEFAULT 0, ADD COLUMN `is_opening` bool NOT NULL DEFAULT 0, ADD COLUMN `mentions` longtext NULL, ADD INDEX `tweet_authors` (`author_id`, `create_time`, `id`, `view_source_id`, `view_list_id`, `is_draft`, `starter_id`, `kept_from_id`, `visibility`), ADD INDEX `tweet_replies` (`parent_id`, `create_time`, `id`, `author_id`, `view_list_id`, `kept_from_id`, `visibility`), ADD INDEX `tweet_private_replies` (`view_source_id`, `private_writer_id`);
-- create "conversation_mutes" table
CREATE TABLE `conversation_mutes` (`id` bigint NOT NULL AUTO_INCREMENT, `user_id` bigint NOT NULL, `root_id` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `conversationmute_root_id` (`root_id`), UNIQUE INDEX `conversationmute_user_id_root_id` (`user_id`, `root_id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "erasures" table
CREATE TABLE `erasures` (`id` bigint NOT NULL AUTO_INCREMENT, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- put each reply in its conversation
UPDATE `tweets` r JOIN (WITH RECURSIVE placed (id, root_id, starter_id) AS (SELECT id, id, author_id FROM `tweets` WHERE parent_id IS NULL UNION ALL SELECT t.id, p.root_id, p.starter_id FROM placed p JOIN `tweets` t ON t.parent_id = p.id) SELECT * FROM placed WHERE id <> root_id) found ON found.id = r.id SET r.root_id = found.root_id, r.starter_id = found.starter_id;
-- count each restricted reply as written while restricted
UPDATE `tweets` t JOIN `tweets` s ON s.id = COALESCE(t.view_source_id, t.id) SET t.private_writer_id = CASE WHEN t.editor_id = t.author_id THEN t.author_id ELSE -1 END WHERE t.parent_id IS NOT NULL AND s.view_list_id IS NOT NULL;
-- take out of trends the replies that a block now hides
REPLACE INTO `miscounted_tweets` (`id`, `position`) SELECT t.id, 0 FROM `shuns` s JOIN `tweets` t ON t.author_id = s.other_id AND t.starter_id = s.user_id WHERE s.is_block = 1;
-- hide the tweets of accounts whose deletion was cut short
INSERT INTO `erasures` (`id`) SELECT id FROM `users` u WHERE deleted AND EXISTS (SELECT 1 FROM `tweets` WHERE author_id = u.id);

-- +goose Down
-- reverse: create "erasures" table
DROP TABLE `erasures`;
-- reverse: create "conversation_mutes" table
DROP TABLE `conversation_mutes`;
-- reverse: modify "tweets" table
ALTER TABLE `tweets` DROP INDEX `tweet_private_replies`, DROP INDEX `tweet_replies`, DROP INDEX `tweet_authors`, DROP COLUMN `mentions`, DROP COLUMN `is_opening`, DROP COLUMN `is_closed`, DROP COLUMN `shows_list`, DROP COLUMN `visibility`, DROP COLUMN `private_writer_id`, DROP COLUMN `kept_from_id`, DROP COLUMN `starter_id`, DROP COLUMN `root_id`;
-- reverse: modify "tweets" table
ALTER TABLE `tweets` ADD INDEX `tweet_replies` (`parent_id`, `create_time`, `id`, `author_id`, `view_list_id`), ADD INDEX `tweet_authors` (`author_id`, `create_time`, `id`, `view_source_id`, `view_list_id`, `is_draft`);
-- reverse: modify "revisions" table
ALTER TABLE `revisions` DROP COLUMN `mentions`;
