-- +goose Up
-- create "changes" table
CREATE TABLE `changes` (`id` bigint NOT NULL AUTO_INCREMENT, `mark` bigint NOT NULL, `clock` bigint NOT NULL, `topics` mediumblob NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "jobs" table
CREATE TABLE `jobs` (`id` bigint NOT NULL AUTO_INCREMENT, `kind` varchar(255) NOT NULL, `payload` longtext NOT NULL, `due_time` bigint NOT NULL, `failures` bigint NOT NULL DEFAULT 0, PRIMARY KEY (`id`), INDEX `job_due_time` (`due_time`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "log_heads" table
CREATE TABLE `log_heads` (`id` bigint NOT NULL AUTO_INCREMENT, `position` bigint NOT NULL, `mark` bigint NOT NULL, `clock` bigint NOT NULL, `last_tweet_id` bigint NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "access_lists" table
CREATE TABLE `access_lists` (`id` bigint NOT NULL AUTO_INCREMENT, `digest` varchar(64) NOT NULL, PRIMARY KEY (`id`), UNIQUE INDEX `digest` (`digest`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "timeline_entries" table
CREATE TABLE `timeline_entries` (`list` bigint NOT NULL, `create_time` bigint NOT NULL, `tweet_id` bigint NOT NULL, PRIMARY KEY (`list`, `create_time`, `tweet_id`), INDEX `timeline_entries_tweet_id` (`tweet_id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "secrets" table
CREATE TABLE `secrets` (`id` bigint NOT NULL AUTO_INCREMENT, `name` varchar(255) NOT NULL, `value` varchar(255) NOT NULL, PRIMARY KEY (`id`), UNIQUE INDEX `name` (`name`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "users" table
CREATE TABLE `users` (`id` bigint NOT NULL AUTO_INCREMENT, `user_name` varchar(255) NOT NULL, `user_name_key` varchar(255) NOT NULL, `email` varchar(255) NULL, `email_key` varchar(255) NULL, `first_name` longtext NULL, `last_name` longtext NULL, `password_hash` varchar(255) NOT NULL DEFAULT "", `is_admin` bool NOT NULL DEFAULT 0, `create_time` bigint NOT NULL, PRIMARY KEY (`id`), UNIQUE INDEX `email_key` (`email_key`), UNIQUE INDEX `user_name_key` (`user_name_key`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "groups" table
CREATE TABLE `groups` (`id` bigint NOT NULL AUTO_INCREMENT, `name` longtext NOT NULL, `parent_id` bigint NULL, `deleted` bool NOT NULL DEFAULT 0, `create_time` bigint NOT NULL, `update_time` bigint NOT NULL, `creator_id` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `group_creator_id` (`creator_id`), CONSTRAINT `groups_users_creator` FOREIGN KEY (`creator_id`) REFERENCES `users` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "access_list_groups" table
CREATE TABLE `access_list_groups` (`access_list_id` bigint NOT NULL, `group_id` bigint NOT NULL, PRIMARY KEY (`access_list_id`, `group_id`), INDEX `access_list_groups_group_id` (`group_id`), CONSTRAINT `access_list_groups_access_list_id` FOREIGN KEY (`access_list_id`) REFERENCES `access_lists` (`id`) ON UPDATE NO ACTION ON DELETE CASCADE, CONSTRAINT `access_list_groups_group_id` FOREIGN KEY (`group_id`) REFERENCES `groups` (`id`) ON UPDATE NO ACTION ON DELETE CASCADE) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "access_list_users" table
CREATE TABLE `access_list_users` (`access_list_id` bigint NOT NULL, `user_id` bigint NOT NULL, PRIMARY KEY (`access_list_id`, `user_id`), INDEX `access_list_users_user_id` (`user_id`), CONSTRAINT `access_list_users_access_list_id` FOREIGN KEY (`access_list_id`) REFERENCES `access_lists` (`id`) ON UPDATE NO ACTION ON DELETE CASCADE, CONSTRAINT `access_list_users_user_id` FOREIGN KEY (`user_id`) REFERENCES `users` (`id`) ON UPDATE NO ACTION ON DELETE CASCADE) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "memberships" table
CREATE TABLE `memberships` (`group_id` bigint NOT NULL, `user_id` bigint NOT NULL, PRIMARY KEY (`group_id`, `user_id`), INDEX `membership_user_id_group_id` (`user_id`, `group_id`), CONSTRAINT `memberships_groups_group` FOREIGN KEY (`group_id`) REFERENCES `groups` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION, CONSTRAINT `memberships_users_user` FOREIGN KEY (`user_id`) REFERENCES `users` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "nestings" table
CREATE TABLE `nestings` (`holder_id` bigint NOT NULL, `subgroup_id` bigint NOT NULL, PRIMARY KEY (`holder_id`, `subgroup_id`), INDEX `nesting_subgroup_id_holder_id` (`subgroup_id`, `holder_id`), CONSTRAINT `nestings_groups_holder` FOREIGN KEY (`holder_id`) REFERENCES `groups` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION, CONSTRAINT `nestings_groups_subgroup` FOREIGN KEY (`subgroup_id`) REFERENCES `groups` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "tweets" table
CREATE TABLE `tweets` (`id` bigint NOT NULL AUTO_INCREMENT, `uuid` char(36) NOT NULL, `parent_uuid` char(36) NULL, `linked` bool NOT NULL DEFAULT 0, `create_time` bigint NOT NULL, `version` bigint NOT NULL, `editor_id` bigint NOT NULL, `update_time` bigint NOT NULL, `title` longtext NULL, `content` longtext NOT NULL, `hashtags` longtext NOT NULL, `given_hashtags` bigint NOT NULL, `category` varchar(16) NULL, `location` longtext NULL, `author_id` bigint NOT NULL, `parent_id` bigint NULL, `view_source_id` bigint NULL, `edit_source_id` bigint NULL, `view_list_id` bigint NULL, `edit_list_id` bigint NULL, PRIMARY KEY (`id`), INDEX `tweet_author_id_create_time` (`author_id`, `create_time`), INDEX `tweet_replies` (`parent_id`, `create_time`, `id`, `author_id`, `view_list_id`), INDEX `tweet_view_source_id_create_time` (`view_source_id`, `create_time`), UNIQUE INDEX `uuid` (`uuid`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "revisions" table
CREATE TABLE `revisions` (`id` bigint NOT NULL AUTO_INCREMENT, `version` bigint NOT NULL, `editor_id` bigint NOT NULL, `update_time` bigint NOT NULL, `title` longtext NULL, `content` longtext NOT NULL, `hashtags` longtext NOT NULL, `given_hashtags` bigint NOT NULL, `category` varchar(16) NULL, `location` longtext NULL, `tweet_id` bigint NOT NULL, PRIMARY KEY (`id`), UNIQUE INDEX `revision_tweet_id_version` (`tweet_id`, `version`), CONSTRAINT `revisions_tweets_tweet` FOREIGN KEY (`tweet_id`) REFERENCES `tweets` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "sessions" table
CREATE TABLE `sessions` (`id` bigint NOT NULL AUTO_INCREMENT, `expire_time` bigint NOT NULL, `user_id` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `session_expire_time` (`expire_time`), INDEX `session_user_id` (`user_id`), CONSTRAINT `sessions_users_user` FOREIGN KEY (`user_id`) REFERENCES `users` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- +goose Down
-- reverse: create "sessions" table
DROP TABLE `sessions`;
-- reverse: create "revisions" table
DROP TABLE `revisions`;
-- reverse: create "tweets" table
DROP TABLE `tweets`;
-- reverse: create "nestings" table
DROP TABLE `nestings`;
-- reverse: create "memberships" table
DROP TABLE `memberships`;
-- reverse: create "access_list_users" table
DROP TABLE `access_list_users`;
-- reverse: create "access_list_groups" table
DROP TABLE `access_list_groups`;
-- reverse: create "groups" table
DROP TABLE `groups`;
-- reverse: create "users" table
DROP TABLE `users`;
-- reverse: create "secrets" table
DROP TABLE `secrets`;
-- reverse: create "timeline_entries" table
DROP TABLE `timeline_entries`;
-- reverse: create "access_lists" table
DROP TABLE `access_lists`;
-- reverse: create "log_heads" table
DROP TABLE `log_heads`;
-- reverse: create "jobs" table
DROP TABLE `jobs`;
-- reverse: create "changes" table
DROP TABLE `changes`;
