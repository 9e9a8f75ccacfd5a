package text

import (
	"crypto/sha256"
	"encoding/hex"

	"go.mau.fi/util/confusable"
)

// Fingerprint stands for a name without holding it. Two names look alike if they share a skeleton of either sort.
//
// Fingerprints are stored, so a change to how they are made needs a migration.
type Fingerprint struct {
	// Key is the same for names that have one Key.
	Key string
	// Skeleton is of the name as it is typed, in which a capital I passes for an l. FoldedSkeleton is of its Key, in
	// which it stands for an i.
	Skeleton, FoldedSkeleton string
}

// FingerprintOf makes a name's fingerprint, which shares nothing with those of another namespace.
func FingerprintOf(namespace, name string) Fingerprint {
	key := Key(name)
	return Fingerprint{digest(namespace, key), digest(namespace, skeleton(name)), digest(namespace, skeleton(key))}
}

// ExactFingerprintOf is FingerprintOf for text that has no look-alikes, such as an e-mail address.
func ExactFingerprintOf(namespace, s string) Fingerprint {
	hash := digest(namespace, Key(s))
	return Fingerprint{hash, hash, hash}
}

// skeleton is that of UTS #39, without letter case. It takes two rounds, since folding can reveal another confusable:
// a Cyrillic М looks like an M, whose small letter looks like rn.
func skeleton(s string) string { return Key(confusable.Skeleton(Key(confusable.Skeleton(s)))) }

func digest(namespace, s string) string {
	hash := sha256.Sum256([]byte(namespace + " " + s))
	return hex.EncodeToString(hash[:16])
}
