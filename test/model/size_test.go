//go:build !race

package model_test

// sized picks the full size. The race detector has a smaller one, which still crosses the threshold under test.
func sized(full, _ int) int { return full }
