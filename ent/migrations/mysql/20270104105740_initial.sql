-- +goose Up
-- create "notifications" table
CREATE TABLE `notifications` (`id` bigint NOT NULL AUTO_INCREMENT, `user_id` bigint NOT NULL, `tweet_id` bigint NOT NULL, `kind` varchar(24) NOT NULL, `subject` bigint NOT NULL, `actor_id` bigint NOT NULL, `latest_actors` json NULL, `actor_count` bigint NOT NULL DEFAULT 0, `title` longtext NULL, `text` longtext NULL, `create_time` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `notification_actor_id` (`actor_id`), INDEX `notification_user_id` (`user_id`), UNIQUE INDEX `notification_user_id_tweet_id_kind_subject` (`user_id`, `tweet_id`, `kind`, `subject`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "shuns" table
CREATE TABLE `shuns` (`id` bigint NOT NULL AUTO_INCREMENT, `user_id` bigint NOT NULL, `other_id` bigint NOT NULL, `is_block` bool NOT NULL, PRIMARY KEY (`id`), INDEX `shun_other_id_is_block` (`other_id`, `is_block`), INDEX `shun_user_id_is_block` (`user_id`, `is_block`), UNIQUE INDEX `shun_user_id_is_block_other_id` (`user_id`, `is_block`, `other_id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "answers" table
CREATE TABLE `answers` (`id` bigint NOT NULL AUTO_INCREMENT, `user_id` bigint NOT NULL, `question` varchar(16) NOT NULL, `text` longtext NOT NULL, PRIMARY KEY (`id`), UNIQUE INDEX `answer_user_id_question` (`user_id`, `question`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "audit_entries" table
CREATE TABLE `audit_entries` (`id` bigint NOT NULL AUTO_INCREMENT, `action` varchar(32) NOT NULL, `actor_id` bigint NOT NULL, `subject_id` bigint NOT NULL, `tweet_uuid` char(36) NULL, `report_id` bigint NULL, `reason` longtext NULL, `create_time` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `auditentry_subject_id` (`subject_id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "bowls" table
CREATE TABLE `bowls` (`id` bigint NOT NULL AUTO_INCREMENT, `footprint_id` bigint NOT NULL, `author_id` bigint NOT NULL, `recipient_id` bigint NOT NULL, `create_time` bigint NOT NULL, `accepted_version` bigint NOT NULL, `backers` bigint NOT NULL DEFAULT 0, `moved_position` bigint NOT NULL DEFAULT 0, PRIMARY KEY (`id`), INDEX `bowl_author_id_backers_create_time` (`author_id`, `backers`, `create_time`), INDEX `bowl_author_id_create_time` (`author_id`, `create_time`), INDEX `bowl_footprint_id_backers_create_time` (`footprint_id`, `backers`, `create_time`), INDEX `bowl_footprint_id_create_time` (`footprint_id`, `create_time`), INDEX `bowl_moved_position` (`moved_position`), INDEX `bowl_recipient_id_backers_create_time` (`recipient_id`, `backers`, `create_time`), INDEX `bowl_recipient_id_create_time` (`recipient_id`, `create_time`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "cards" table
CREATE TABLE `cards` (`id` bigint NOT NULL AUTO_INCREMENT, `slug` varchar(64) NOT NULL, `is_on` bool NOT NULL, `pinned_id` char(36) NULL, PRIMARY KEY (`id`), UNIQUE INDEX `slug` (`slug`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "changes" table
CREATE TABLE `changes` (`id` bigint NOT NULL AUTO_INCREMENT, `mark` bigint NOT NULL, `clock` bigint NOT NULL, `last_tweet_id` bigint NOT NULL, `topics` mediumblob NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "pending_events" table
CREATE TABLE `pending_events` (`id` bigint NOT NULL AUTO_INCREMENT, `actor_id` bigint NOT NULL, `body` longtext NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "count_changes" table
CREATE TABLE `count_changes` (`id` bigint NOT NULL AUTO_INCREMENT, `likes` bigint NOT NULL, `favorites` bigint NOT NULL, `views` bigint NOT NULL, `exposures` bigint NOT NULL, `loves` bigint NOT NULL, `thumbs` bigint NOT NULL, `fires` bigint NOT NULL, `laughs` bigint NOT NULL, `tweet_id` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `countchange_tweet_id` (`tweet_id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "counted_tweets" table
CREATE TABLE `counted_tweets` (`id` bigint NOT NULL AUTO_INCREMENT, `week` bigint NOT NULL, `author_id` bigint NOT NULL, `words` longtext NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "embeddings" table
CREATE TABLE `embeddings` (`id` bigint NOT NULL AUTO_INCREMENT, `user_id` bigint NOT NULL, `model` varchar(255) NOT NULL, `text_hash` bigint NOT NULL, `vector` blob NOT NULL, PRIMARY KEY (`id`), INDEX `embedding_text_hash_model` (`text_hash`, `model`), UNIQUE INDEX `embedding_user_id_text_hash_model` (`user_id`, `text_hash`, `model`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "enclosures" table
CREATE TABLE `enclosures` (`id` bigint NOT NULL AUTO_INCREMENT, `sealed` mediumblob NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "engagements" table
CREATE TABLE `engagements` (`state` bigint NOT NULL, `seen_position` bigint NOT NULL, `click_order` bigint NOT NULL, `favorite_order` bigint NOT NULL, `liked` bool NOT NULL, `reaction` bigint NOT NULL, `user_id` bigint NOT NULL, `tweet_id` bigint NOT NULL, PRIMARY KEY (`user_id`, `tweet_id`), INDEX `engagement_tweet_id` (`tweet_id`), INDEX `engagement_user_id_click_order` (`user_id`, `click_order`), INDEX `engagement_user_id_favorite_order` (`user_id`, `favorite_order`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "folded_actors" table
CREATE TABLE `folded_actors` (`id` bigint NOT NULL AUTO_INCREMENT, `tweet_id` bigint NOT NULL, `kind` varchar(24) NOT NULL, `actor_id` bigint NOT NULL, `user_id` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `foldedactor_actor_id` (`actor_id`), UNIQUE INDEX `foldedactor_tweet_id_kind_actor_id` (`tweet_id`, `kind`, `actor_id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "search_entries" table
CREATE TABLE `search_entries` (`list` bigint NOT NULL, `create_time` bigint NOT NULL, `tweet_id` bigint NOT NULL, PRIMARY KEY (`list`, `create_time`, `tweet_id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "timeline_entries" table
CREATE TABLE `timeline_entries` (`list` bigint NOT NULL, `create_time` bigint NOT NULL, `tweet_id` bigint NOT NULL, PRIMARY KEY (`list`, `create_time`, `tweet_id`), INDEX `timeline_entries_tweet_id` (`tweet_id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "user_terms" table
CREATE TABLE `user_terms` (`id` bigint NOT NULL AUTO_INCREMENT, `term` varchar(255) NOT NULL, `user_id` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `userterm_term_user_id` (`term`, `user_id`), INDEX `userterm_user_id` (`user_id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "indexed_tweets" table
CREATE TABLE `indexed_tweets` (`id` bigint NOT NULL AUTO_INCREMENT, `create_time` bigint NOT NULL, `terms` mediumblob NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "jobs" table
CREATE TABLE `jobs` (`id` bigint NOT NULL AUTO_INCREMENT, `kind` varchar(255) NOT NULL, `payload` longtext NOT NULL, `due_time` bigint NOT NULL, `failures` bigint NOT NULL DEFAULT 0, PRIMARY KEY (`id`), INDEX `job_due_time` (`due_time`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "keyword_counts" table
CREATE TABLE `keyword_counts` (`id` bigint NOT NULL AUTO_INCREMENT, `week` bigint NOT NULL, `word` varchar(255) NOT NULL, `is_hashtag` bool NOT NULL, `people` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `keywordcount_week_is_hashtag_people_word` (`week`, `is_hashtag`, `people` DESC, `word`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "keyword_uses" table
CREATE TABLE `keyword_uses` (`id` bigint NOT NULL AUTO_INCREMENT, `tweets` bigint NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "letters" table
CREATE TABLE `letters` (`id` bigint NOT NULL AUTO_INCREMENT, `kind` bigint NOT NULL, `user_id` bigint NOT NULL, `actor_id` bigint NOT NULL, `tweet_seq` bigint NOT NULL, `enclosure_id` bigint NOT NULL, `create_time` bigint NOT NULL, `due_time` bigint NOT NULL, `state` bigint NOT NULL DEFAULT 0, `refusals` bigint NOT NULL DEFAULT 0, `last_error` varchar(255) NOT NULL DEFAULT "", PRIMARY KEY (`id`), INDEX `letter_actor_id` (`actor_id`), INDEX `letter_enclosure_id` (`enclosure_id`), INDEX `letter_state_due_time` (`state`, `due_time`), INDEX `letter_user_id` (`user_id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "log_heads" table
CREATE TABLE `log_heads` (`id` bigint NOT NULL AUTO_INCREMENT, `position` bigint NOT NULL, `mark` bigint NOT NULL, `clock` bigint NOT NULL, `last_tweet_id` bigint NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "mail_preferences" table
CREATE TABLE `mail_preferences` (`id` bigint NOT NULL AUTO_INCREMENT, `language` varchar(255) NOT NULL, `declined` bigint NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "unindexed_tweets" table
CREATE TABLE `unindexed_tweets` (`id` bigint NOT NULL AUTO_INCREMENT, `position` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `unindexedtweet_position` (`position`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "miscounted_tweets" table
CREATE TABLE `miscounted_tweets` (`id` bigint NOT NULL AUTO_INCREMENT, `position` bigint NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "account_links" table
CREATE TABLE `account_links` (`id` bigint NOT NULL AUTO_INCREMENT, `token_hash` varchar(64) NOT NULL, `kind` varchar(16) NOT NULL, `user_id` bigint NOT NULL, `expire_time` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `accountlink_expire_time` (`expire_time`), INDEX `accountlink_user_id` (`user_id`), UNIQUE INDEX `token_hash` (`token_hash`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "tweet_counts" table
CREATE TABLE `tweet_counts` (`id` bigint NOT NULL AUTO_INCREMENT, `likes` bigint NOT NULL, `favorites` bigint NOT NULL, `views` bigint NOT NULL, `exposures` bigint NOT NULL, `loves` bigint NOT NULL, `thumbs` bigint NOT NULL, `fires` bigint NOT NULL, `laughs` bigint NOT NULL, `comments` bigint NOT NULL, `active_until` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `tweetcount_active_until` (`active_until`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "corpus" table
CREATE TABLE `corpus` (`id` bigint NOT NULL AUTO_INCREMENT, `recipe` longtext NOT NULL, `generation` bigint NOT NULL, `begin_position` bigint NOT NULL, `revision` bigint NOT NULL, `steps` bigint NOT NULL, `sum` blob NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "profiles" table
CREATE TABLE `profiles` (`id` bigint NOT NULL AUTO_INCREMENT, `life_role` longtext NULL, `introduction` longtext NULL, `birthday` varchar(10) NULL, `links` longtext NOT NULL, `hashtags` longtext NOT NULL, `hides_ages` bool NOT NULL, `opted_out` bool NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "publications" table
CREATE TABLE `publications` (`id` bigint NOT NULL AUTO_INCREMENT, `events` mediumblob NOT NULL, `due_time` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `publication_due_time` (`due_time`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "pushes" table
CREATE TABLE `pushes` (`id` bigint NOT NULL AUTO_INCREMENT, `bowl_id` bigint NOT NULL, `user_id` bigint NOT NULL, `begin_position` bigint NOT NULL, `end_position` bigint NOT NULL, `end_time` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `push_bowl_id_end_position_begin_position` (`bowl_id`, `end_position`, `begin_position`), INDEX `push_end_time` (`end_time`), INDEX `push_user_id_bowl_id_end_position` (`user_id`, `bowl_id`, `end_position`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "rankings" table
CREATE TABLE `rankings` (`id` bigint NOT NULL AUTO_INCREMENT, `entries` mediumblob NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "read_marks" table
CREATE TABLE `read_marks` (`id` bigint NOT NULL AUTO_INCREMENT, `up_to` bigint NOT NULL, `later` json NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "reports" table
CREATE TABLE `reports` (`id` bigint NOT NULL AUTO_INCREMENT, `reporter_id` bigint NOT NULL, `subject_id` bigint NOT NULL, `tweet_uuid` char(36) NOT NULL, `snapshot` longtext NOT NULL, `category` varchar(16) NOT NULL, `comment` longtext NULL, `create_time` bigint NOT NULL, `status` varchar(16) NOT NULL, PRIMARY KEY (`id`), INDEX `report_reporter_id_create_time` (`reporter_id`, `create_time`), INDEX `report_status` (`status`), INDEX `report_subject_id_tweet_uuid_status` (`subject_id`, `tweet_uuid`, `status`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "reported_images" table
CREATE TABLE `reported_images` (`id` bigint NOT NULL AUTO_INCREMENT, `report_id` bigint NOT NULL, `image_id` char(36) NOT NULL, PRIMARY KEY (`id`), INDEX `reportedimage_image_id` (`image_id`), UNIQUE INDEX `reportedimage_report_id_image_id` (`report_id`, `image_id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "uncounted_tweets" table
CREATE TABLE `uncounted_tweets` (`id` bigint NOT NULL AUTO_INCREMENT, `position` bigint NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "schedules" table
CREATE TABLE `schedules` (`id` bigint NOT NULL AUTO_INCREMENT, `name` varchar(255) NOT NULL, `due_time` bigint NOT NULL, PRIMARY KEY (`id`), UNIQUE INDEX `name` (`name`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "search_histories" table
CREATE TABLE `search_histories` (`id` bigint NOT NULL AUTO_INCREMENT, `queries` longtext NOT NULL, PRIMARY KEY (`id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "secrets" table
CREATE TABLE `secrets` (`id` bigint NOT NULL AUTO_INCREMENT, `name` varchar(255) NOT NULL, `value` varchar(255) NOT NULL, PRIMARY KEY (`id`), UNIQUE INDEX `name` (`name`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "access_lists" table
CREATE TABLE `access_lists` (`id` bigint NOT NULL AUTO_INCREMENT, `digest` varchar(64) NOT NULL, PRIMARY KEY (`id`), UNIQUE INDEX `digest` (`digest`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "stories" table
CREATE TABLE `stories` (`id` bigint NOT NULL AUTO_INCREMENT, `generation` bigint NOT NULL, `revision` bigint NOT NULL, `steps` blob NOT NULL, `vectors` mediumblob NOT NULL, PRIMARY KEY (`id`), UNIQUE INDEX `revision` (`revision`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "spent_keys" table
CREATE TABLE `spent_keys` (`id` bigint NOT NULL AUTO_INCREMENT, `uuid` char(36) NOT NULL, `remove_time` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `spentkey_remove_time` (`remove_time`), UNIQUE INDEX `uuid` (`uuid`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "stale_stories" table
CREATE TABLE `stale_stories` (`id` bigint NOT NULL AUTO_INCREMENT, `position` bigint NOT NULL, `claimed_until` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `stalestory_position` (`position`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "users" table
CREATE TABLE `users` (`id` bigint NOT NULL AUTO_INCREMENT, `user_name` varchar(255) NOT NULL, `user_name_key` varchar(255) NOT NULL, `email` varchar(255) NULL, `email_key` varchar(255) NULL, `first_name` longtext NULL, `last_name` longtext NULL, `password_hash` varchar(255) NOT NULL DEFAULT "", `is_admin` bool NOT NULL DEFAULT 0, `email_verified` bool NOT NULL DEFAULT 0, `suspended_reason` longtext NULL, `deleted` bool NOT NULL DEFAULT 0, `create_time` bigint NOT NULL, `follower_count` bigint NOT NULL DEFAULT 0, `followee_count` bigint NOT NULL DEFAULT 0, PRIMARY KEY (`id`), UNIQUE INDEX `email_key` (`email_key`), UNIQUE INDEX `user_name_key` (`user_name_key`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "groups" table
CREATE TABLE `groups` (`id` bigint NOT NULL AUTO_INCREMENT, `name` longtext NOT NULL, `parent_id` bigint NULL, `deleted` bool NOT NULL DEFAULT 0, `create_time` bigint NOT NULL, `update_time` bigint NOT NULL, `creator_id` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `group_creator_id_deleted` (`creator_id`, `deleted`), CONSTRAINT `groups_users_creator` FOREIGN KEY (`creator_id`) REFERENCES `users` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "access_list_groups" table
CREATE TABLE `access_list_groups` (`access_list_id` bigint NOT NULL, `group_id` bigint NOT NULL, PRIMARY KEY (`access_list_id`, `group_id`), INDEX `access_list_groups_group_id` (`group_id`), CONSTRAINT `access_list_groups_access_list_id` FOREIGN KEY (`access_list_id`) REFERENCES `access_lists` (`id`) ON UPDATE NO ACTION ON DELETE CASCADE, CONSTRAINT `access_list_groups_group_id` FOREIGN KEY (`group_id`) REFERENCES `groups` (`id`) ON UPDATE NO ACTION ON DELETE CASCADE) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "access_list_users" table
CREATE TABLE `access_list_users` (`access_list_id` bigint NOT NULL, `user_id` bigint NOT NULL, PRIMARY KEY (`access_list_id`, `user_id`), INDEX `access_list_users_user_id` (`user_id`), CONSTRAINT `access_list_users_access_list_id` FOREIGN KEY (`access_list_id`) REFERENCES `access_lists` (`id`) ON UPDATE NO ACTION ON DELETE CASCADE, CONSTRAINT `access_list_users_user_id` FOREIGN KEY (`user_id`) REFERENCES `users` (`id`) ON UPDATE NO ACTION ON DELETE CASCADE) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "follows" table
CREATE TABLE `follows` (`id` bigint NOT NULL AUTO_INCREMENT, `follower_id` bigint NOT NULL, `followee_id` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `follow_followee_id` (`followee_id`), INDEX `follow_follower_id` (`follower_id`), UNIQUE INDEX `follow_follower_id_followee_id` (`follower_id`, `followee_id`), CONSTRAINT `follows_users_followee` FOREIGN KEY (`followee_id`) REFERENCES `users` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION, CONSTRAINT `follows_users_follower` FOREIGN KEY (`follower_id`) REFERENCES `users` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "tweets" table
CREATE TABLE `tweets` (`id` bigint NOT NULL AUTO_INCREMENT, `uuid` char(36) NOT NULL, `parent_uuid` char(36) NULL, `linked` bool NOT NULL DEFAULT 0, `create_time` bigint NOT NULL, `occur_at` bigint NULL, `footprint_kind` varchar(16) NULL, `is_milestone` bool NOT NULL DEFAULT 0, `is_draft` bool NOT NULL DEFAULT 0, `version` bigint NOT NULL, `editor_id` bigint NOT NULL, `update_time` bigint NOT NULL, `title` longtext NULL, `content` longtext NOT NULL, `hashtags` longtext NOT NULL, `given_hashtags` bigint NOT NULL, `category` varchar(16) NULL, `location` longtext NULL, `author_id` bigint NOT NULL, `parent_id` bigint NULL, `view_source_id` bigint NULL, `edit_source_id` bigint NULL, `view_list_id` bigint NULL, `edit_list_id` bigint NULL, PRIMARY KEY (`id`), INDEX `tweet_authors` (`author_id`, `create_time`, `id`, `view_source_id`, `view_list_id`, `is_draft`), INDEX `tweet_footprints` (`author_id`, `occur_at`), INDEX `tweet_replies` (`parent_id`, `create_time`, `id`, `author_id`, `view_list_id`), INDEX `tweet_view_source_id_create_time` (`view_source_id`, `create_time`), UNIQUE INDEX `uuid` (`uuid`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "images" table
CREATE TABLE `images` (`id` char(36) NOT NULL, `position` bigint NOT NULL DEFAULT 0, `is_cover` bool NOT NULL DEFAULT 0, `is_avatar` bool NOT NULL DEFAULT 0, `delete_time` bigint NULL, `alt` longtext NULL, `width` bigint NOT NULL, `height` bigint NOT NULL, `content_type` varchar(32) NOT NULL, `thumbnail_type` varchar(32) NOT NULL, `uploader_id` bigint NOT NULL, `tweet_id` bigint NULL, PRIMARY KEY (`id`), INDEX `image_delete_time` (`delete_time`), INDEX `image_tweet_id` (`tweet_id`), INDEX `image_uploader_id_is_avatar` (`uploader_id`, `is_avatar`), CONSTRAINT `images_tweets_tweet` FOREIGN KEY (`tweet_id`) REFERENCES `tweets` (`id`) ON UPDATE NO ACTION ON DELETE SET NULL, CONSTRAINT `images_users_uploader` FOREIGN KEY (`uploader_id`) REFERENCES `users` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "memberships" table
CREATE TABLE `memberships` (`group_id` bigint NOT NULL, `user_id` bigint NOT NULL, PRIMARY KEY (`group_id`, `user_id`), INDEX `membership_user_id_group_id` (`user_id`, `group_id`), CONSTRAINT `memberships_groups_group` FOREIGN KEY (`group_id`) REFERENCES `groups` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION, CONSTRAINT `memberships_users_user` FOREIGN KEY (`user_id`) REFERENCES `users` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "nestings" table
CREATE TABLE `nestings` (`holder_id` bigint NOT NULL, `subgroup_id` bigint NOT NULL, PRIMARY KEY (`holder_id`, `subgroup_id`), INDEX `nesting_subgroup_id_holder_id` (`subgroup_id`, `holder_id`), CONSTRAINT `nestings_groups_holder` FOREIGN KEY (`holder_id`) REFERENCES `groups` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION, CONSTRAINT `nestings_groups_subgroup` FOREIGN KEY (`subgroup_id`) REFERENCES `groups` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "revisions" table
CREATE TABLE `revisions` (`id` bigint NOT NULL AUTO_INCREMENT, `version` bigint NOT NULL, `editor_id` bigint NOT NULL, `update_time` bigint NOT NULL, `title` longtext NULL, `content` longtext NOT NULL, `hashtags` longtext NOT NULL, `given_hashtags` bigint NOT NULL, `category` varchar(16) NULL, `location` longtext NULL, `tweet_id` bigint NOT NULL, PRIMARY KEY (`id`), UNIQUE INDEX `revision_tweet_id_version` (`tweet_id`, `version`), CONSTRAINT `revisions_tweets_tweet` FOREIGN KEY (`tweet_id`) REFERENCES `tweets` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- create "sessions" table
CREATE TABLE `sessions` (`id` bigint NOT NULL AUTO_INCREMENT, `expire_time` bigint NOT NULL, `end_time` bigint NOT NULL, `create_time` bigint NOT NULL, `refresh_time` bigint NOT NULL, `family_hash` varchar(64) NULL, `refresh_hash` varchar(64) NOT NULL DEFAULT "", `address` varchar(255) NOT NULL DEFAULT "", `user_agent` varchar(255) NOT NULL DEFAULT "", `user_id` bigint NOT NULL, PRIMARY KEY (`id`), UNIQUE INDEX `family_hash` (`family_hash`), INDEX `session_end_time` (`end_time`), INDEX `session_user_id` (`user_id`), CONSTRAINT `sessions_users_user` FOREIGN KEY (`user_id`) REFERENCES `users` (`id`) ON UPDATE NO ACTION ON DELETE NO ACTION) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- +goose Down
-- reverse: create "sessions" table
DROP TABLE `sessions`;
-- reverse: create "revisions" table
DROP TABLE `revisions`;
-- reverse: create "nestings" table
DROP TABLE `nestings`;
-- reverse: create "memberships" table
DROP TABLE `memberships`;
-- reverse: create "images" table
DROP TABLE `images`;
-- reverse: create "tweets" table
DROP TABLE `tweets`;
-- reverse: create "follows" table
DROP TABLE `follows`;
-- reverse: create "access_list_users" table
DROP TABLE `access_list_users`;
-- reverse: create "access_list_groups" table
DROP TABLE `access_list_groups`;
-- reverse: create "groups" table
DROP TABLE `groups`;
-- reverse: create "users" table
DROP TABLE `users`;
-- reverse: create "stale_stories" table
DROP TABLE `stale_stories`;
-- reverse: create "spent_keys" table
DROP TABLE `spent_keys`;
-- reverse: create "stories" table
DROP TABLE `stories`;
-- reverse: create "access_lists" table
DROP TABLE `access_lists`;
-- reverse: create "secrets" table
DROP TABLE `secrets`;
-- reverse: create "search_histories" table
DROP TABLE `search_histories`;
-- reverse: create "schedules" table
DROP TABLE `schedules`;
-- reverse: create "uncounted_tweets" table
DROP TABLE `uncounted_tweets`;
-- reverse: create "reported_images" table
DROP TABLE `reported_images`;
-- reverse: create "reports" table
DROP TABLE `reports`;
-- reverse: create "read_marks" table
DROP TABLE `read_marks`;
-- reverse: create "rankings" table
DROP TABLE `rankings`;
-- reverse: create "pushes" table
DROP TABLE `pushes`;
-- reverse: create "publications" table
DROP TABLE `publications`;
-- reverse: create "profiles" table
DROP TABLE `profiles`;
-- reverse: create "corpus" table
DROP TABLE `corpus`;
-- reverse: create "tweet_counts" table
DROP TABLE `tweet_counts`;
-- reverse: create "account_links" table
DROP TABLE `account_links`;
-- reverse: create "miscounted_tweets" table
DROP TABLE `miscounted_tweets`;
-- reverse: create "unindexed_tweets" table
DROP TABLE `unindexed_tweets`;
-- reverse: create "mail_preferences" table
DROP TABLE `mail_preferences`;
-- reverse: create "log_heads" table
DROP TABLE `log_heads`;
-- reverse: create "letters" table
DROP TABLE `letters`;
-- reverse: create "keyword_uses" table
DROP TABLE `keyword_uses`;
-- reverse: create "keyword_counts" table
DROP TABLE `keyword_counts`;
-- reverse: create "jobs" table
DROP TABLE `jobs`;
-- reverse: create "indexed_tweets" table
DROP TABLE `indexed_tweets`;
-- reverse: create "user_terms" table
DROP TABLE `user_terms`;
-- reverse: create "timeline_entries" table
DROP TABLE `timeline_entries`;
-- reverse: create "search_entries" table
DROP TABLE `search_entries`;
-- reverse: create "folded_actors" table
DROP TABLE `folded_actors`;
-- reverse: create "engagements" table
DROP TABLE `engagements`;
-- reverse: create "enclosures" table
DROP TABLE `enclosures`;
-- reverse: create "embeddings" table
DROP TABLE `embeddings`;
-- reverse: create "counted_tweets" table
DROP TABLE `counted_tweets`;
-- reverse: create "count_changes" table
DROP TABLE `count_changes`;
-- reverse: create "pending_events" table
DROP TABLE `pending_events`;
-- reverse: create "changes" table
DROP TABLE `changes`;
-- reverse: create "cards" table
DROP TABLE `cards`;
-- reverse: create "bowls" table
DROP TABLE `bowls`;
-- reverse: create "audit_entries" table
DROP TABLE `audit_entries`;
-- reverse: create "answers" table
DROP TABLE `answers`;
-- reverse: create "shuns" table
DROP TABLE `shuns`;
-- reverse: create "notifications" table
DROP TABLE `notifications`;
