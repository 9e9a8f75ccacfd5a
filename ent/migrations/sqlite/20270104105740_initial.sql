-- +goose Up
-- create "access_lists" table
CREATE TABLE `access_lists` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `digest` text NOT NULL);
-- create index "access_lists_digest_key" to table: "access_lists"
CREATE UNIQUE INDEX `access_lists_digest_key` ON `access_lists` (`digest`);
-- create "account_links" table
CREATE TABLE `account_links` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `token_hash` text NOT NULL, `kind` text NOT NULL, `user_id` integer NOT NULL, `expire_time` integer NOT NULL);
-- create index "account_links_token_hash_key" to table: "account_links"
CREATE UNIQUE INDEX `account_links_token_hash_key` ON `account_links` (`token_hash`);
-- create index "accountlink_user_id" to table: "account_links"
CREATE INDEX `accountlink_user_id` ON `account_links` (`user_id`);
-- create index "accountlink_expire_time" to table: "account_links"
CREATE INDEX `accountlink_expire_time` ON `account_links` (`expire_time`);
-- create "answers" table
CREATE TABLE `answers` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `user_id` integer NOT NULL, `question` text NOT NULL, `text` text NOT NULL);
-- create index "answer_user_id_question" to table: "answers"
CREATE UNIQUE INDEX `answer_user_id_question` ON `answers` (`user_id`, `question`);
-- create "audit_entries" table
CREATE TABLE `audit_entries` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `action` text NOT NULL, `actor_id` integer NOT NULL, `subject_id` integer NOT NULL, `tweet_uuid` uuid NULL, `report_id` integer NULL, `reason` text NULL, `create_time` integer NOT NULL);
-- create index "auditentry_subject_id" to table: "audit_entries"
CREATE INDEX `auditentry_subject_id` ON `audit_entries` (`subject_id`);
-- create "bowls" table
CREATE TABLE `bowls` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `footprint_id` integer NOT NULL, `author_id` integer NOT NULL, `recipient_id` integer NOT NULL, `create_time` integer NOT NULL, `accepted_version` integer NOT NULL, `backers` integer NOT NULL DEFAULT (0), `moved_position` integer NOT NULL DEFAULT (0));
-- create index "bowl_footprint_id_create_time" to table: "bowls"
CREATE INDEX `bowl_footprint_id_create_time` ON `bowls` (`footprint_id`, `create_time`);
-- create index "bowl_author_id_create_time" to table: "bowls"
CREATE INDEX `bowl_author_id_create_time` ON `bowls` (`author_id`, `create_time`);
-- create index "bowl_recipient_id_create_time" to table: "bowls"
CREATE INDEX `bowl_recipient_id_create_time` ON `bowls` (`recipient_id`, `create_time`);
-- create index "bowl_footprint_id_backers_create_time" to table: "bowls"
CREATE INDEX `bowl_footprint_id_backers_create_time` ON `bowls` (`footprint_id`, `backers`, `create_time`);
-- create index "bowl_author_id_backers_create_time" to table: "bowls"
CREATE INDEX `bowl_author_id_backers_create_time` ON `bowls` (`author_id`, `backers`, `create_time`);
-- create index "bowl_recipient_id_backers_create_time" to table: "bowls"
CREATE INDEX `bowl_recipient_id_backers_create_time` ON `bowls` (`recipient_id`, `backers`, `create_time`);
-- create index "bowl_moved_position" to table: "bowls"
CREATE INDEX `bowl_moved_position` ON `bowls` (`moved_position`);
-- create "cards" table
CREATE TABLE `cards` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `slug` text NOT NULL, `is_on` bool NOT NULL, `pinned_id` uuid NULL);
-- create index "cards_slug_key" to table: "cards"
CREATE UNIQUE INDEX `cards_slug_key` ON `cards` (`slug`);
-- create "changes" table
CREATE TABLE `changes` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `mark` integer NOT NULL, `clock` integer NOT NULL, `last_tweet_id` integer NOT NULL, `topics` blob NOT NULL);
-- create "corpus" table
CREATE TABLE `corpus` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `recipe` text NOT NULL, `generation` integer NOT NULL, `begin_position` integer NOT NULL, `revision` integer NOT NULL, `steps` integer NOT NULL, `sum` blob NOT NULL);
-- create "count_changes" table
CREATE TABLE `count_changes` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `likes` integer NOT NULL, `favorites` integer NOT NULL, `views` integer NOT NULL, `exposures` integer NOT NULL, `loves` integer NOT NULL, `thumbs` integer NOT NULL, `fires` integer NOT NULL, `laughs` integer NOT NULL, `tweet_id` integer NOT NULL);
-- create index "countchange_tweet_id" to table: "count_changes"
CREATE INDEX `countchange_tweet_id` ON `count_changes` (`tweet_id`);
-- create "counted_tweets" table
CREATE TABLE `counted_tweets` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `week` integer NOT NULL, `author_id` integer NOT NULL, `words` text NOT NULL);
-- create "embeddings" table
CREATE TABLE `embeddings` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `user_id` integer NOT NULL, `model` text NOT NULL, `text_hash` integer NOT NULL, `vector` blob NOT NULL);
-- create index "embedding_user_id_text_hash_model" to table: "embeddings"
CREATE UNIQUE INDEX `embedding_user_id_text_hash_model` ON `embeddings` (`user_id`, `text_hash`, `model`);
-- create index "embedding_text_hash_model" to table: "embeddings"
CREATE INDEX `embedding_text_hash_model` ON `embeddings` (`text_hash`, `model`);
-- create "enclosures" table
CREATE TABLE `enclosures` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `sealed` blob NOT NULL);
-- create "engagements" table
CREATE TABLE `engagements` (`state` integer NOT NULL, `seen_position` integer NOT NULL, `click_order` integer NOT NULL, `favorite_order` integer NOT NULL, `liked` bool NOT NULL, `reaction` integer NOT NULL, `user_id` integer NOT NULL, `tweet_id` integer NOT NULL, PRIMARY KEY (`user_id`, `tweet_id`)) WITHOUT ROWID;
-- create index "engagement_user_id_click_order" to table: "engagements"
CREATE INDEX `engagement_user_id_click_order` ON `engagements` (`user_id`, `click_order`);
-- create index "engagement_user_id_favorite_order" to table: "engagements"
CREATE INDEX `engagement_user_id_favorite_order` ON `engagements` (`user_id`, `favorite_order`);
-- create index "engagement_tweet_id" to table: "engagements"
CREATE INDEX `engagement_tweet_id` ON `engagements` (`tweet_id`);
-- create "folded_actors" table
CREATE TABLE `folded_actors` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `tweet_id` integer NOT NULL, `kind` text NOT NULL, `actor_id` integer NOT NULL, `user_id` integer NOT NULL);
-- create index "foldedactor_tweet_id_kind_actor_id" to table: "folded_actors"
CREATE UNIQUE INDEX `foldedactor_tweet_id_kind_actor_id` ON `folded_actors` (`tweet_id`, `kind`, `actor_id`);
-- create index "foldedactor_actor_id" to table: "folded_actors"
CREATE INDEX `foldedactor_actor_id` ON `folded_actors` (`actor_id`);
-- create "follows" table
CREATE TABLE `follows` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `follower_id` integer NOT NULL, `followee_id` integer NOT NULL, CONSTRAINT `follows_users_follower` FOREIGN KEY (`follower_id`) REFERENCES `users` (`id`) ON DELETE NO ACTION, CONSTRAINT `follows_users_followee` FOREIGN KEY (`followee_id`) REFERENCES `users` (`id`) ON DELETE NO ACTION);
-- create index "follow_follower_id_followee_id" to table: "follows"
CREATE UNIQUE INDEX `follow_follower_id_followee_id` ON `follows` (`follower_id`, `followee_id`);
-- create index "follow_follower_id" to table: "follows"
CREATE INDEX `follow_follower_id` ON `follows` (`follower_id`);
-- create index "follow_followee_id" to table: "follows"
CREATE INDEX `follow_followee_id` ON `follows` (`followee_id`);
-- create "groups" table
CREATE TABLE `groups` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `name` text NOT NULL, `parent_id` integer NULL, `deleted` bool NOT NULL DEFAULT (false), `create_time` integer NOT NULL, `update_time` integer NOT NULL, `creator_id` integer NOT NULL, CONSTRAINT `groups_users_creator` FOREIGN KEY (`creator_id`) REFERENCES `users` (`id`) ON DELETE NO ACTION);
-- create index "group_creator_id_deleted" to table: "groups"
CREATE INDEX `group_creator_id_deleted` ON `groups` (`creator_id`, `deleted`);
-- create "images" table
CREATE TABLE `images` (`id` uuid NOT NULL, `position` integer NOT NULL DEFAULT (0), `is_cover` bool NOT NULL DEFAULT (false), `is_avatar` bool NOT NULL DEFAULT (false), `delete_time` integer NULL, `alt` text NULL, `width` integer NOT NULL, `height` integer NOT NULL, `content_type` text NOT NULL, `thumbnail_type` text NOT NULL, `uploader_id` integer NOT NULL, `tweet_id` integer NULL, PRIMARY KEY (`id`), CONSTRAINT `images_users_uploader` FOREIGN KEY (`uploader_id`) REFERENCES `users` (`id`) ON DELETE NO ACTION, CONSTRAINT `images_tweets_tweet` FOREIGN KEY (`tweet_id`) REFERENCES `tweets` (`id`) ON DELETE SET NULL);
-- create index "image_uploader_id_is_avatar" to table: "images"
CREATE INDEX `image_uploader_id_is_avatar` ON `images` (`uploader_id`, `is_avatar`);
-- create index "image_tweet_id" to table: "images"
CREATE INDEX `image_tweet_id` ON `images` (`tweet_id`);
-- create index "image_delete_time" to table: "images"
CREATE INDEX `image_delete_time` ON `images` (`delete_time`);
-- create "indexed_tweets" table
CREATE TABLE `indexed_tweets` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `create_time` integer NOT NULL, `terms` blob NOT NULL);
-- create "jobs" table
CREATE TABLE `jobs` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `kind` text NOT NULL, `payload` text NOT NULL, `due_time` integer NOT NULL, `failures` integer NOT NULL DEFAULT (0));
-- create index "job_due_time" to table: "jobs"
CREATE INDEX `job_due_time` ON `jobs` (`due_time`);
-- create "keyword_counts" table
CREATE TABLE `keyword_counts` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `week` integer NOT NULL, `word` text NOT NULL, `is_hashtag` bool NOT NULL, `people` integer NOT NULL);
-- create index "keywordcount_week_is_hashtag_people_word" to table: "keyword_counts"
CREATE INDEX `keywordcount_week_is_hashtag_people_word` ON `keyword_counts` (`week`, `is_hashtag`, `people` DESC, `word`);
-- create "keyword_uses" table
CREATE TABLE `keyword_uses` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `tweets` integer NOT NULL);
-- create "letters" table
CREATE TABLE `letters` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `kind` integer NOT NULL, `user_id` integer NOT NULL, `actor_id` integer NOT NULL, `tweet_seq` integer NOT NULL, `enclosure_id` integer NOT NULL, `create_time` integer NOT NULL, `due_time` integer NOT NULL, `state` integer NOT NULL DEFAULT (0), `refusals` integer NOT NULL DEFAULT (0), `last_error` text NOT NULL DEFAULT (''));
-- create index "letter_state_due_time" to table: "letters"
CREATE INDEX `letter_state_due_time` ON `letters` (`state`, `due_time`);
-- create index "letter_user_id" to table: "letters"
CREATE INDEX `letter_user_id` ON `letters` (`user_id`);
-- create index "letter_actor_id" to table: "letters"
CREATE INDEX `letter_actor_id` ON `letters` (`actor_id`);
-- create index "letter_enclosure_id" to table: "letters"
CREATE INDEX `letter_enclosure_id` ON `letters` (`enclosure_id`);
-- create "log_heads" table
CREATE TABLE `log_heads` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `position` integer NOT NULL, `mark` integer NOT NULL, `clock` integer NOT NULL, `last_tweet_id` integer NOT NULL);
-- create "mail_preferences" table
CREATE TABLE `mail_preferences` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `language` text NOT NULL, `declined` integer NOT NULL);
-- create "memberships" table
CREATE TABLE `memberships` (`group_id` integer NOT NULL, `user_id` integer NOT NULL, PRIMARY KEY (`group_id`, `user_id`), CONSTRAINT `memberships_groups_group` FOREIGN KEY (`group_id`) REFERENCES `groups` (`id`) ON DELETE NO ACTION, CONSTRAINT `memberships_users_user` FOREIGN KEY (`user_id`) REFERENCES `users` (`id`) ON DELETE NO ACTION) WITHOUT ROWID;
-- create index "membership_user_id_group_id" to table: "memberships"
CREATE INDEX `membership_user_id_group_id` ON `memberships` (`user_id`, `group_id`);
-- create "miscounted_tweets" table
CREATE TABLE `miscounted_tweets` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `position` integer NOT NULL);
-- create "nestings" table
CREATE TABLE `nestings` (`holder_id` integer NOT NULL, `subgroup_id` integer NOT NULL, PRIMARY KEY (`holder_id`, `subgroup_id`), CONSTRAINT `nestings_groups_holder` FOREIGN KEY (`holder_id`) REFERENCES `groups` (`id`) ON DELETE NO ACTION, CONSTRAINT `nestings_groups_subgroup` FOREIGN KEY (`subgroup_id`) REFERENCES `groups` (`id`) ON DELETE NO ACTION) WITHOUT ROWID;
-- create index "nesting_subgroup_id_holder_id" to table: "nestings"
CREATE INDEX `nesting_subgroup_id_holder_id` ON `nestings` (`subgroup_id`, `holder_id`);
-- create "notifications" table
CREATE TABLE `notifications` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `user_id` integer NOT NULL, `tweet_id` integer NOT NULL, `kind` text NOT NULL, `subject` integer NOT NULL, `actor_id` integer NOT NULL, `latest_actors` json NULL, `actor_count` integer NOT NULL DEFAULT (0), `title` text NULL, `text` text NULL, `create_time` integer NOT NULL);
-- create index "notification_user_id_tweet_id_kind_subject" to table: "notifications"
CREATE UNIQUE INDEX `notification_user_id_tweet_id_kind_subject` ON `notifications` (`user_id`, `tweet_id`, `kind`, `subject`);
-- create index "notification_user_id" to table: "notifications"
CREATE INDEX `notification_user_id` ON `notifications` (`user_id`);
-- create index "notification_actor_id" to table: "notifications"
CREATE INDEX `notification_actor_id` ON `notifications` (`actor_id`);
-- create "pending_events" table
CREATE TABLE `pending_events` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `actor_id` integer NOT NULL, `body` text NOT NULL);
-- create "profiles" table
CREATE TABLE `profiles` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `life_role` text NULL, `introduction` text NULL, `birthday` text NULL, `links` text NOT NULL, `hashtags` text NOT NULL, `hides_ages` bool NOT NULL, `opted_out` bool NOT NULL);
-- create "publications" table
CREATE TABLE `publications` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `events` blob NOT NULL, `due_time` integer NOT NULL);
-- create index "publication_due_time" to table: "publications"
CREATE INDEX `publication_due_time` ON `publications` (`due_time`);
-- create "pushes" table
CREATE TABLE `pushes` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `bowl_id` integer NOT NULL, `user_id` integer NOT NULL, `begin_position` integer NOT NULL, `end_position` integer NOT NULL, `end_time` integer NOT NULL);
-- create index "push_bowl_id_end_position_begin_position" to table: "pushes"
CREATE INDEX `push_bowl_id_end_position_begin_position` ON `pushes` (`bowl_id`, `end_position`, `begin_position`);
-- create index "push_user_id_bowl_id_end_position" to table: "pushes"
CREATE INDEX `push_user_id_bowl_id_end_position` ON `pushes` (`user_id`, `bowl_id`, `end_position`);
-- create index "push_end_time" to table: "pushes"
CREATE INDEX `push_end_time` ON `pushes` (`end_time`);
-- create "rankings" table
CREATE TABLE `rankings` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `entries` blob NOT NULL);
-- create "read_marks" table
CREATE TABLE `read_marks` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `up_to` integer NOT NULL, `later` json NOT NULL);
-- create "reports" table
CREATE TABLE `reports` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `reporter_id` integer NOT NULL, `subject_id` integer NOT NULL, `tweet_uuid` uuid NOT NULL, `snapshot` text NOT NULL, `category` text NOT NULL, `comment` text NULL, `create_time` integer NOT NULL, `status` text NOT NULL);
-- create index "report_status" to table: "reports"
CREATE INDEX `report_status` ON `reports` (`status`);
-- create index "report_reporter_id_create_time" to table: "reports"
CREATE INDEX `report_reporter_id_create_time` ON `reports` (`reporter_id`, `create_time`);
-- create index "report_subject_id_tweet_uuid_status" to table: "reports"
CREATE INDEX `report_subject_id_tweet_uuid_status` ON `reports` (`subject_id`, `tweet_uuid`, `status`);
-- create "reported_images" table
CREATE TABLE `reported_images` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `report_id` integer NOT NULL, `image_id` uuid NOT NULL);
-- create index "reportedimage_report_id_image_id" to table: "reported_images"
CREATE UNIQUE INDEX `reportedimage_report_id_image_id` ON `reported_images` (`report_id`, `image_id`);
-- create index "reportedimage_image_id" to table: "reported_images"
CREATE INDEX `reportedimage_image_id` ON `reported_images` (`image_id`);
-- create "revisions" table
CREATE TABLE `revisions` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `version` integer NOT NULL, `editor_id` integer NOT NULL, `update_time` integer NOT NULL, `title` text NULL, `content` text NOT NULL, `hashtags` text NOT NULL, `given_hashtags` integer NOT NULL, `category` text NULL, `location` text NULL, `tweet_id` integer NOT NULL, CONSTRAINT `revisions_tweets_tweet` FOREIGN KEY (`tweet_id`) REFERENCES `tweets` (`id`) ON DELETE NO ACTION);
-- create index "revision_tweet_id_version" to table: "revisions"
CREATE UNIQUE INDEX `revision_tweet_id_version` ON `revisions` (`tweet_id`, `version`);
-- create "schedules" table
CREATE TABLE `schedules` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `name` text NOT NULL, `due_time` integer NOT NULL);
-- create index "schedules_name_key" to table: "schedules"
CREATE UNIQUE INDEX `schedules_name_key` ON `schedules` (`name`);
-- create "search_histories" table
CREATE TABLE `search_histories` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `queries` text NOT NULL);
-- create "secrets" table
CREATE TABLE `secrets` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `name` text NOT NULL, `value` text NOT NULL);
-- create index "secrets_name_key" to table: "secrets"
CREATE UNIQUE INDEX `secrets_name_key` ON `secrets` (`name`);
-- create "sessions" table
CREATE TABLE `sessions` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `expire_time` integer NOT NULL, `end_time` integer NOT NULL, `create_time` integer NOT NULL, `refresh_time` integer NOT NULL, `family_hash` text NULL, `refresh_hash` text NOT NULL DEFAULT (''), `address` text NOT NULL DEFAULT (''), `user_agent` text NOT NULL DEFAULT (''), `user_id` integer NOT NULL, CONSTRAINT `sessions_users_user` FOREIGN KEY (`user_id`) REFERENCES `users` (`id`) ON DELETE NO ACTION);
-- create index "sessions_family_hash_key" to table: "sessions"
CREATE UNIQUE INDEX `sessions_family_hash_key` ON `sessions` (`family_hash`);
-- create index "session_user_id" to table: "sessions"
CREATE INDEX `session_user_id` ON `sessions` (`user_id`);
-- create index "session_end_time" to table: "sessions"
CREATE INDEX `session_end_time` ON `sessions` (`end_time`);
-- create "shuns" table
CREATE TABLE `shuns` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `user_id` integer NOT NULL, `other_id` integer NOT NULL, `is_block` bool NOT NULL);
-- create index "shun_user_id_is_block_other_id" to table: "shuns"
CREATE UNIQUE INDEX `shun_user_id_is_block_other_id` ON `shuns` (`user_id`, `is_block`, `other_id`);
-- create index "shun_user_id_is_block" to table: "shuns"
CREATE INDEX `shun_user_id_is_block` ON `shuns` (`user_id`, `is_block`);
-- create index "shun_other_id_is_block" to table: "shuns"
CREATE INDEX `shun_other_id_is_block` ON `shuns` (`other_id`, `is_block`);
-- create "spent_keys" table
CREATE TABLE `spent_keys` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `uuid` uuid NOT NULL, `remove_time` integer NOT NULL);
-- create index "spent_keys_uuid_key" to table: "spent_keys"
CREATE UNIQUE INDEX `spent_keys_uuid_key` ON `spent_keys` (`uuid`);
-- create index "spentkey_remove_time" to table: "spent_keys"
CREATE INDEX `spentkey_remove_time` ON `spent_keys` (`remove_time`);
-- create "stale_stories" table
CREATE TABLE `stale_stories` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `position` integer NOT NULL, `claimed_until` integer NOT NULL);
-- create index "stalestory_position" to table: "stale_stories"
CREATE INDEX `stalestory_position` ON `stale_stories` (`position`);
-- create "stories" table
CREATE TABLE `stories` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `generation` integer NOT NULL, `revision` integer NOT NULL, `steps` blob NOT NULL, `vectors` blob NOT NULL);
-- create index "stories_revision_key" to table: "stories"
CREATE UNIQUE INDEX `stories_revision_key` ON `stories` (`revision`);
-- create "tweets" table
CREATE TABLE `tweets` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `uuid` uuid NOT NULL, `parent_uuid` uuid NULL, `linked` bool NOT NULL DEFAULT (false), `create_time` integer NOT NULL, `occur_at` integer NULL, `footprint_kind` text NULL, `is_milestone` bool NOT NULL DEFAULT (false), `is_draft` bool NOT NULL DEFAULT (false), `version` integer NOT NULL, `editor_id` integer NOT NULL, `update_time` integer NOT NULL, `title` text NULL, `content` text NOT NULL, `hashtags` text NOT NULL, `given_hashtags` integer NOT NULL, `category` text NULL, `location` text NULL, `author_id` integer NOT NULL, `parent_id` integer NULL, `view_source_id` integer NULL, `edit_source_id` integer NULL, `view_list_id` integer NULL, `edit_list_id` integer NULL);
-- create index "tweets_uuid_key" to table: "tweets"
CREATE UNIQUE INDEX `tweets_uuid_key` ON `tweets` (`uuid`);
-- create index "tweet_authors" to table: "tweets"
CREATE INDEX `tweet_authors` ON `tweets` (`author_id`, `create_time`, `id`, `view_source_id`, `view_list_id`, `is_draft`);
-- create index "tweet_replies" to table: "tweets"
CREATE INDEX `tweet_replies` ON `tweets` (`parent_id`, `create_time`, `id`, `author_id`, `view_list_id`);
-- create index "tweet_view_source_id_create_time" to table: "tweets"
CREATE INDEX `tweet_view_source_id_create_time` ON `tweets` (`view_source_id`, `create_time`);
-- create index "tweet_footprints" to table: "tweets"
CREATE INDEX `tweet_footprints` ON `tweets` (`author_id`, `occur_at`);
-- create "tweet_counts" table
CREATE TABLE `tweet_counts` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `likes` integer NOT NULL, `favorites` integer NOT NULL, `views` integer NOT NULL, `exposures` integer NOT NULL, `loves` integer NOT NULL, `thumbs` integer NOT NULL, `fires` integer NOT NULL, `laughs` integer NOT NULL, `comments` integer NOT NULL, `active_until` integer NOT NULL);
-- create index "tweetcount_active_until" to table: "tweet_counts"
CREATE INDEX `tweetcount_active_until` ON `tweet_counts` (`active_until`);
-- create "uncounted_tweets" table
CREATE TABLE `uncounted_tweets` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `position` integer NOT NULL);
-- create "unindexed_tweets" table
CREATE TABLE `unindexed_tweets` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `position` integer NOT NULL);
-- create index "unindexedtweet_position" to table: "unindexed_tweets"
CREATE INDEX `unindexedtweet_position` ON `unindexed_tweets` (`position`);
-- create "users" table
CREATE TABLE `users` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `user_name` text NOT NULL, `user_name_key` text NOT NULL, `email` text NULL, `email_key` text NULL, `first_name` text NULL, `last_name` text NULL, `password_hash` text NOT NULL DEFAULT (''), `is_admin` bool NOT NULL DEFAULT (false), `email_verified` bool NOT NULL DEFAULT (false), `suspended_reason` text NULL, `deleted` bool NOT NULL DEFAULT (false), `create_time` integer NOT NULL, `follower_count` integer NOT NULL DEFAULT (0), `followee_count` integer NOT NULL DEFAULT (0));
-- create index "users_user_name_key_key" to table: "users"
CREATE UNIQUE INDEX `users_user_name_key_key` ON `users` (`user_name_key`);
-- create index "users_email_key_key" to table: "users"
CREATE UNIQUE INDEX `users_email_key_key` ON `users` (`email_key`);
-- create "user_terms" table
CREATE TABLE `user_terms` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `term` text NOT NULL, `user_id` integer NOT NULL);
-- create index "userterm_term_user_id" to table: "user_terms"
CREATE INDEX `userterm_term_user_id` ON `user_terms` (`term`, `user_id`);
-- create index "userterm_user_id" to table: "user_terms"
CREATE INDEX `userterm_user_id` ON `user_terms` (`user_id`);
-- create "access_list_users" table
CREATE TABLE `access_list_users` (`access_list_id` integer NOT NULL, `user_id` integer NOT NULL, PRIMARY KEY (`access_list_id`, `user_id`), CONSTRAINT `access_list_users_access_list_id` FOREIGN KEY (`access_list_id`) REFERENCES `access_lists` (`id`) ON DELETE CASCADE, CONSTRAINT `access_list_users_user_id` FOREIGN KEY (`user_id`) REFERENCES `users` (`id`) ON DELETE CASCADE) WITHOUT ROWID;
-- create "access_list_groups" table
CREATE TABLE `access_list_groups` (`access_list_id` integer NOT NULL, `group_id` integer NOT NULL, PRIMARY KEY (`access_list_id`, `group_id`), CONSTRAINT `access_list_groups_access_list_id` FOREIGN KEY (`access_list_id`) REFERENCES `access_lists` (`id`) ON DELETE CASCADE, CONSTRAINT `access_list_groups_group_id` FOREIGN KEY (`group_id`) REFERENCES `groups` (`id`) ON DELETE CASCADE) WITHOUT ROWID;
-- create "timeline_entries" table
CREATE TABLE `timeline_entries` (`list` integer NOT NULL, `create_time` integer NOT NULL, `tweet_id` integer NOT NULL, PRIMARY KEY (`list`, `create_time`, `tweet_id`)) WITHOUT ROWID;
-- create index "timeline_entries_tweet_id" to table: "timeline_entries"
CREATE INDEX `timeline_entries_tweet_id` ON `timeline_entries` (`tweet_id`);
-- create "search_entries" table
CREATE TABLE `search_entries` (`list` integer NOT NULL, `create_time` integer NOT NULL, `tweet_id` integer NOT NULL, PRIMARY KEY (`list`, `create_time`, `tweet_id`)) WITHOUT ROWID;

-- +goose Down
-- reverse: create "search_entries" table
DROP TABLE `search_entries`;
-- reverse: create index "timeline_entries_tweet_id" to table: "timeline_entries"
DROP INDEX `timeline_entries_tweet_id`;
-- reverse: create "timeline_entries" table
DROP TABLE `timeline_entries`;
-- reverse: create "access_list_groups" table
DROP TABLE `access_list_groups`;
-- reverse: create "access_list_users" table
DROP TABLE `access_list_users`;
-- reverse: create index "userterm_user_id" to table: "user_terms"
DROP INDEX `userterm_user_id`;
-- reverse: create index "userterm_term_user_id" to table: "user_terms"
DROP INDEX `userterm_term_user_id`;
-- reverse: create "user_terms" table
DROP TABLE `user_terms`;
-- reverse: create index "users_email_key_key" to table: "users"
DROP INDEX `users_email_key_key`;
-- reverse: create index "users_user_name_key_key" to table: "users"
DROP INDEX `users_user_name_key_key`;
-- reverse: create "users" table
DROP TABLE `users`;
-- reverse: create index "unindexedtweet_position" to table: "unindexed_tweets"
DROP INDEX `unindexedtweet_position`;
-- reverse: create "unindexed_tweets" table
DROP TABLE `unindexed_tweets`;
-- reverse: create "uncounted_tweets" table
DROP TABLE `uncounted_tweets`;
-- reverse: create index "tweetcount_active_until" to table: "tweet_counts"
DROP INDEX `tweetcount_active_until`;
-- reverse: create "tweet_counts" table
DROP TABLE `tweet_counts`;
-- reverse: create index "tweet_footprints" to table: "tweets"
DROP INDEX `tweet_footprints`;
-- reverse: create index "tweet_view_source_id_create_time" to table: "tweets"
DROP INDEX `tweet_view_source_id_create_time`;
-- reverse: create index "tweet_replies" to table: "tweets"
DROP INDEX `tweet_replies`;
-- reverse: create index "tweet_authors" to table: "tweets"
DROP INDEX `tweet_authors`;
-- reverse: create index "tweets_uuid_key" to table: "tweets"
DROP INDEX `tweets_uuid_key`;
-- reverse: create "tweets" table
DROP TABLE `tweets`;
-- reverse: create index "stories_revision_key" to table: "stories"
DROP INDEX `stories_revision_key`;
-- reverse: create "stories" table
DROP TABLE `stories`;
-- reverse: create index "stalestory_position" to table: "stale_stories"
DROP INDEX `stalestory_position`;
-- reverse: create "stale_stories" table
DROP TABLE `stale_stories`;
-- reverse: create index "spentkey_remove_time" to table: "spent_keys"
DROP INDEX `spentkey_remove_time`;
-- reverse: create index "spent_keys_uuid_key" to table: "spent_keys"
DROP INDEX `spent_keys_uuid_key`;
-- reverse: create "spent_keys" table
DROP TABLE `spent_keys`;
-- reverse: create index "shun_other_id_is_block" to table: "shuns"
DROP INDEX `shun_other_id_is_block`;
-- reverse: create index "shun_user_id_is_block" to table: "shuns"
DROP INDEX `shun_user_id_is_block`;
-- reverse: create index "shun_user_id_is_block_other_id" to table: "shuns"
DROP INDEX `shun_user_id_is_block_other_id`;
-- reverse: create "shuns" table
DROP TABLE `shuns`;
-- reverse: create index "session_end_time" to table: "sessions"
DROP INDEX `session_end_time`;
-- reverse: create index "session_user_id" to table: "sessions"
DROP INDEX `session_user_id`;
-- reverse: create index "sessions_family_hash_key" to table: "sessions"
DROP INDEX `sessions_family_hash_key`;
-- reverse: create "sessions" table
DROP TABLE `sessions`;
-- reverse: create index "secrets_name_key" to table: "secrets"
DROP INDEX `secrets_name_key`;
-- reverse: create "secrets" table
DROP TABLE `secrets`;
-- reverse: create "search_histories" table
DROP TABLE `search_histories`;
-- reverse: create index "schedules_name_key" to table: "schedules"
DROP INDEX `schedules_name_key`;
-- reverse: create "schedules" table
DROP TABLE `schedules`;
-- reverse: create index "revision_tweet_id_version" to table: "revisions"
DROP INDEX `revision_tweet_id_version`;
-- reverse: create "revisions" table
DROP TABLE `revisions`;
-- reverse: create index "reportedimage_image_id" to table: "reported_images"
DROP INDEX `reportedimage_image_id`;
-- reverse: create index "reportedimage_report_id_image_id" to table: "reported_images"
DROP INDEX `reportedimage_report_id_image_id`;
-- reverse: create "reported_images" table
DROP TABLE `reported_images`;
-- reverse: create index "report_subject_id_tweet_uuid_status" to table: "reports"
DROP INDEX `report_subject_id_tweet_uuid_status`;
-- reverse: create index "report_reporter_id_create_time" to table: "reports"
DROP INDEX `report_reporter_id_create_time`;
-- reverse: create index "report_status" to table: "reports"
DROP INDEX `report_status`;
-- reverse: create "reports" table
DROP TABLE `reports`;
-- reverse: create "read_marks" table
DROP TABLE `read_marks`;
-- reverse: create "rankings" table
DROP TABLE `rankings`;
-- reverse: create index "push_end_time" to table: "pushes"
DROP INDEX `push_end_time`;
-- reverse: create index "push_user_id_bowl_id_end_position" to table: "pushes"
DROP INDEX `push_user_id_bowl_id_end_position`;
-- reverse: create index "push_bowl_id_end_position_begin_position" to table: "pushes"
DROP INDEX `push_bowl_id_end_position_begin_position`;
-- reverse: create "pushes" table
DROP TABLE `pushes`;
-- reverse: create index "publication_due_time" to table: "publications"
DROP INDEX `publication_due_time`;
-- reverse: create "publications" table
DROP TABLE `publications`;
-- reverse: create "profiles" table
DROP TABLE `profiles`;
-- reverse: create "pending_events" table
DROP TABLE `pending_events`;
-- reverse: create index "notification_actor_id" to table: "notifications"
DROP INDEX `notification_actor_id`;
-- reverse: create index "notification_user_id" to table: "notifications"
DROP INDEX `notification_user_id`;
-- reverse: create index "notification_user_id_tweet_id_kind_subject" to table: "notifications"
DROP INDEX `notification_user_id_tweet_id_kind_subject`;
-- reverse: create "notifications" table
DROP TABLE `notifications`;
-- reverse: create index "nesting_subgroup_id_holder_id" to table: "nestings"
DROP INDEX `nesting_subgroup_id_holder_id`;
-- reverse: create "nestings" table
DROP TABLE `nestings`;
-- reverse: create "miscounted_tweets" table
DROP TABLE `miscounted_tweets`;
-- reverse: create index "membership_user_id_group_id" to table: "memberships"
DROP INDEX `membership_user_id_group_id`;
-- reverse: create "memberships" table
DROP TABLE `memberships`;
-- reverse: create "mail_preferences" table
DROP TABLE `mail_preferences`;
-- reverse: create "log_heads" table
DROP TABLE `log_heads`;
-- reverse: create index "letter_enclosure_id" to table: "letters"
DROP INDEX `letter_enclosure_id`;
-- reverse: create index "letter_actor_id" to table: "letters"
DROP INDEX `letter_actor_id`;
-- reverse: create index "letter_user_id" to table: "letters"
DROP INDEX `letter_user_id`;
-- reverse: create index "letter_state_due_time" to table: "letters"
DROP INDEX `letter_state_due_time`;
-- reverse: create "letters" table
DROP TABLE `letters`;
-- reverse: create "keyword_uses" table
DROP TABLE `keyword_uses`;
-- reverse: create index "keywordcount_week_is_hashtag_people_word" to table: "keyword_counts"
DROP INDEX `keywordcount_week_is_hashtag_people_word`;
-- reverse: create "keyword_counts" table
DROP TABLE `keyword_counts`;
-- reverse: create index "job_due_time" to table: "jobs"
DROP INDEX `job_due_time`;
-- reverse: create "jobs" table
DROP TABLE `jobs`;
-- reverse: create "indexed_tweets" table
DROP TABLE `indexed_tweets`;
-- reverse: create index "image_delete_time" to table: "images"
DROP INDEX `image_delete_time`;
-- reverse: create index "image_tweet_id" to table: "images"
DROP INDEX `image_tweet_id`;
-- reverse: create index "image_uploader_id_is_avatar" to table: "images"
DROP INDEX `image_uploader_id_is_avatar`;
-- reverse: create "images" table
DROP TABLE `images`;
-- reverse: create index "group_creator_id_deleted" to table: "groups"
DROP INDEX `group_creator_id_deleted`;
-- reverse: create "groups" table
DROP TABLE `groups`;
-- reverse: create index "follow_followee_id" to table: "follows"
DROP INDEX `follow_followee_id`;
-- reverse: create index "follow_follower_id" to table: "follows"
DROP INDEX `follow_follower_id`;
-- reverse: create index "follow_follower_id_followee_id" to table: "follows"
DROP INDEX `follow_follower_id_followee_id`;
-- reverse: create "follows" table
DROP TABLE `follows`;
-- reverse: create index "foldedactor_actor_id" to table: "folded_actors"
DROP INDEX `foldedactor_actor_id`;
-- reverse: create index "foldedactor_tweet_id_kind_actor_id" to table: "folded_actors"
DROP INDEX `foldedactor_tweet_id_kind_actor_id`;
-- reverse: create "folded_actors" table
DROP TABLE `folded_actors`;
-- reverse: create index "engagement_tweet_id" to table: "engagements"
DROP INDEX `engagement_tweet_id`;
-- reverse: create index "engagement_user_id_favorite_order" to table: "engagements"
DROP INDEX `engagement_user_id_favorite_order`;
-- reverse: create index "engagement_user_id_click_order" to table: "engagements"
DROP INDEX `engagement_user_id_click_order`;
-- reverse: create "engagements" table
DROP TABLE `engagements`;
-- reverse: create "enclosures" table
DROP TABLE `enclosures`;
-- reverse: create index "embedding_text_hash_model" to table: "embeddings"
DROP INDEX `embedding_text_hash_model`;
-- reverse: create index "embedding_user_id_text_hash_model" to table: "embeddings"
DROP INDEX `embedding_user_id_text_hash_model`;
-- reverse: create "embeddings" table
DROP TABLE `embeddings`;
-- reverse: create "counted_tweets" table
DROP TABLE `counted_tweets`;
-- reverse: create index "countchange_tweet_id" to table: "count_changes"
DROP INDEX `countchange_tweet_id`;
-- reverse: create "count_changes" table
DROP TABLE `count_changes`;
-- reverse: create "corpus" table
DROP TABLE `corpus`;
-- reverse: create "changes" table
DROP TABLE `changes`;
-- reverse: create index "cards_slug_key" to table: "cards"
DROP INDEX `cards_slug_key`;
-- reverse: create "cards" table
DROP TABLE `cards`;
-- reverse: create index "bowl_moved_position" to table: "bowls"
DROP INDEX `bowl_moved_position`;
-- reverse: create index "bowl_recipient_id_backers_create_time" to table: "bowls"
DROP INDEX `bowl_recipient_id_backers_create_time`;
-- reverse: create index "bowl_author_id_backers_create_time" to table: "bowls"
DROP INDEX `bowl_author_id_backers_create_time`;
-- reverse: create index "bowl_footprint_id_backers_create_time" to table: "bowls"
DROP INDEX `bowl_footprint_id_backers_create_time`;
-- reverse: create index "bowl_recipient_id_create_time" to table: "bowls"
DROP INDEX `bowl_recipient_id_create_time`;
-- reverse: create index "bowl_author_id_create_time" to table: "bowls"
DROP INDEX `bowl_author_id_create_time`;
-- reverse: create index "bowl_footprint_id_create_time" to table: "bowls"
DROP INDEX `bowl_footprint_id_create_time`;
-- reverse: create "bowls" table
DROP TABLE `bowls`;
-- reverse: create index "auditentry_subject_id" to table: "audit_entries"
DROP INDEX `auditentry_subject_id`;
-- reverse: create "audit_entries" table
DROP TABLE `audit_entries`;
-- reverse: create index "answer_user_id_question" to table: "answers"
DROP INDEX `answer_user_id_question`;
-- reverse: create "answers" table
DROP TABLE `answers`;
-- reverse: create index "accountlink_expire_time" to table: "account_links"
DROP INDEX `accountlink_expire_time`;
-- reverse: create index "accountlink_user_id" to table: "account_links"
DROP INDEX `accountlink_user_id`;
-- reverse: create index "account_links_token_hash_key" to table: "account_links"
DROP INDEX `account_links_token_hash_key`;
-- reverse: create "account_links" table
DROP TABLE `account_links`;
-- reverse: create index "access_lists_digest_key" to table: "access_lists"
DROP INDEX `access_lists_digest_key`;
-- reverse: create "access_lists" table
DROP TABLE `access_lists`;
