// Package leak tests that nobody learns what they may not see, through any field of the schema.
//
// The tests build their operations from the schema, so a new field is covered from the day that it is added. Where
// they need help, they fail and say so: give a new argument its values in inputs_test.go, and if a new field leads to
// tweets, see in site_test.go that it leads to a hidden one. A new subscription needs a script in subscription_test.go.
// Downloads and e-mail are outside the schema, and have files of their own. Only match_test.go
// needs the embedding model.
package leak
