-- +goose Up
-- create index "user_is_admin" to table: "users"
CREATE INDEX `user_is_admin` ON `users` (`is_admin`);
-- create index "user_suspended_reason" to table: "users"
CREATE INDEX `user_suspended_reason` ON `users` (`suspended_reason`);
-- create "name_claims" table
CREATE TABLE `name_claims` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `user_id` integer NOT NULL, `kind` text NOT NULL, `key_hash` text NOT NULL, `skeleton` text NOT NULL, `folded_skeleton` text NOT NULL, `expire_time` integer NOT NULL);
-- create index "nameclaim_user_id_key_hash" to table: "name_claims"
CREATE UNIQUE INDEX `nameclaim_user_id_key_hash` ON `name_claims` (`user_id`, `key_hash`);
-- create index "nameclaim_skeleton" to table: "name_claims"
CREATE INDEX `nameclaim_skeleton` ON `name_claims` (`skeleton`);
-- create index "nameclaim_folded_skeleton" to table: "name_claims"
CREATE INDEX `nameclaim_folded_skeleton` ON `name_claims` (`folded_skeleton`);
-- create index "nameclaim_expire_time" to table: "name_claims"
CREATE INDEX `nameclaim_expire_time` ON `name_claims` (`expire_time`);

-- +goose Down
-- reverse: create index "nameclaim_expire_time" to table: "name_claims"
DROP INDEX `nameclaim_expire_time`;
-- reverse: create index "nameclaim_folded_skeleton" to table: "name_claims"
DROP INDEX `nameclaim_folded_skeleton`;
-- reverse: create index "nameclaim_skeleton" to table: "name_claims"
DROP INDEX `nameclaim_skeleton`;
-- reverse: create index "nameclaim_user_id_key_hash" to table: "name_claims"
DROP INDEX `nameclaim_user_id_key_hash`;
-- reverse: create "name_claims" table
DROP TABLE `name_claims`;
-- reverse: create index "user_suspended_reason" to table: "users"
DROP INDEX `user_suspended_reason`;
-- reverse: create index "user_is_admin" to table: "users"
DROP INDEX `user_is_admin`;
