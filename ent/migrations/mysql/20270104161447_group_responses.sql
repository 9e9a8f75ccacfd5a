-- +goose Up
-- modify "audit_entries" table
ALTER TABLE `audit_entries` ADD COLUMN `group_id` bigint NULL;
-- create "group_responses" table
CREATE TABLE `group_responses` (`id` bigint NOT NULL AUTO_INCREMENT, `user_id` bigint NOT NULL, `group_id` bigint NOT NULL, `response` varchar(16) NOT NULL, `create_time` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `groupresponse_group_id` (`group_id`), UNIQUE INDEX `groupresponse_user_id_group_id` (`user_id`, `group_id`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;
-- people have accepted the groups that they named in a list, or put inside a group of theirs
INSERT INTO `group_responses` (`user_id`, `group_id`, `response`, `create_time`) SELECT `used`.`user_id`, `g`.`id`, 'ACCEPTED', `g`.`create_time` FROM (SELECT `t`.`author_id` AS `user_id`, `l`.`group_id` FROM `tweets` `t` JOIN `access_list_groups` `l` ON `l`.`access_list_id` = `t`.`view_list_id` UNION SELECT `t`.`author_id`, `l`.`group_id` FROM `tweets` `t` JOIN `access_list_groups` `l` ON `l`.`access_list_id` = `t`.`edit_list_id` UNION SELECT `holder`.`creator_id`, `n`.`subgroup_id` FROM `nestings` `n` JOIN `groups` `holder` ON `holder`.`id` = `n`.`holder_id`) `used` JOIN `groups` `g` ON `g`.`id` = `used`.`group_id` JOIN `users` `u` ON `u`.`id` = `used`.`user_id` WHERE `g`.`deleted` = 0 AND `u`.`deleted` = 0 AND `g`.`creator_id` <> `u`.`id`;

-- +goose Down
-- reverse: create "group_responses" table
DROP TABLE `group_responses`;
-- reverse: modify "audit_entries" table
ALTER TABLE `audit_entries` DROP COLUMN `group_id`;
