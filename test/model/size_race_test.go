//go:build race

package model_test

// sized picks the smaller size, because pure Go SQLite is very slow under the race detector.
func sized(_, underRace int) int { return underRace }
