-- +goose Up
-- modify "users" table
ALTER TABLE `users` ADD INDEX `user_is_admin` (`is_admin`), ADD INDEX `user_suspended_reason` (`suspended_reason` (1));
-- create "name_claims" table
CREATE TABLE `name_claims` (`id` bigint NOT NULL AUTO_INCREMENT, `user_id` bigint NOT NULL, `kind` varchar(16) NOT NULL, `key_hash` varchar(32) NOT NULL, `skeleton` varchar(32) NOT NULL, `folded_skeleton` varchar(32) NOT NULL, `expire_time` bigint NOT NULL, PRIMARY KEY (`id`), INDEX `nameclaim_expire_time` (`expire_time`), INDEX `nameclaim_folded_skeleton` (`folded_skeleton`), INDEX `nameclaim_skeleton` (`skeleton`), UNIQUE INDEX `nameclaim_user_id_key_hash` (`user_id`, `key_hash`)) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- +goose Down
-- reverse: create "name_claims" table
DROP TABLE `name_claims`;
-- reverse: modify "users" table
ALTER TABLE `users` DROP INDEX `user_suspended_reason`, DROP INDEX `user_is_admin`;
