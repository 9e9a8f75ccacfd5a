-- +goose Up
-- add column "group_id" to table: "audit_entries"
ALTER TABLE `audit_entries` ADD COLUMN `group_id` integer NULL;
-- create "group_responses" table
CREATE TABLE `group_responses` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `user_id` integer NOT NULL, `group_id` integer NOT NULL, `response` text NOT NULL, `create_time` integer NOT NULL);
-- create index "groupresponse_user_id_group_id" to table: "group_responses"
CREATE UNIQUE INDEX `groupresponse_user_id_group_id` ON `group_responses` (`user_id`, `group_id`);
-- create index "groupresponse_group_id" to table: "group_responses"
CREATE INDEX `groupresponse_group_id` ON `group_responses` (`group_id`);
-- people have accepted the groups that they named in a list, or put inside a group of theirs
INSERT INTO `group_responses` (`user_id`, `group_id`, `response`, `create_time`) SELECT `used`.`user_id`, `g`.`id`, 'ACCEPTED', `g`.`create_time` FROM (SELECT `t`.`author_id` AS `user_id`, `l`.`group_id` FROM `tweets` `t` JOIN `access_list_groups` `l` ON `l`.`access_list_id` = `t`.`view_list_id` UNION SELECT `t`.`author_id`, `l`.`group_id` FROM `tweets` `t` JOIN `access_list_groups` `l` ON `l`.`access_list_id` = `t`.`edit_list_id` UNION SELECT `holder`.`creator_id`, `n`.`subgroup_id` FROM `nestings` `n` JOIN `groups` `holder` ON `holder`.`id` = `n`.`holder_id`) `used` JOIN `groups` `g` ON `g`.`id` = `used`.`group_id` JOIN `users` `u` ON `u`.`id` = `used`.`user_id` WHERE `g`.`deleted` = 0 AND `u`.`deleted` = 0 AND `g`.`creator_id` <> `u`.`id`;

-- +goose Down
-- reverse: create index "groupresponse_group_id" to table: "group_responses"
DROP INDEX `groupresponse_group_id`;
-- reverse: create index "groupresponse_user_id_group_id" to table: "group_responses"
DROP INDEX `groupresponse_user_id_group_id`;
-- reverse: create "group_responses" table
DROP TABLE `group_responses`;
-- reverse: add column "group_id" to table: "audit_entries"
ALTER TABLE `audit_entries` DROP COLUMN `group_id`;
