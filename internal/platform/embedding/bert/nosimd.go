//go:build !goexperiment.simd || !go1.27

package bert

// Vectorised reports whether this build lets the back end use vector instructions.
const Vectorised = false
