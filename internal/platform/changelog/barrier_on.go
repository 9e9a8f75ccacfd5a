//go:build !chaos_nobarrier

package changelog

// skipsBarrier is true only in the build that test/chaos makes to show that its check can fail.
func skipsBarrier() bool { return false }
