package email

import (
	"fmt"
	"slices"
)

// kind is stored as its number, so new ones go last.
type kind int

const (
	followed kind = iota
	bowl
	newFootprint
	announcement
	digest
	suspended
	verification
	reset
	suspensionLifted
	addressChanged
	passwordChanged
)

var kindNames = []string{
	followed: "FOLLOWED", bowl: "BOWL", newFootprint: "NEW_FOOTPRINT", announcement: "ANNOUNCEMENT", digest: "DIGEST",
	suspended: "SUSPENDED", verification: "VERIFICATION", reset: "RESET",
	suspensionLifted: "SUSPENSION_LIFTED", addressChanged: "ADDRESS_CHANGED", passwordChanged: "PASSWORD_CHANGED",
}

// linkPaths are the pages that the links in letters open.
var linkPaths = map[kind]string{verification: "/verify-email", reset: "/reset-password"}

func kindNamed(name string, among ...kind) (kind, error) {
	k := kind(slices.Index(kindNames, name))
	if !slices.Contains(among, k) {
		return 0, fmt.Errorf("a letter of kind %q is not one of %v", name, among)
	}
	return k, nil
}

func (k kind) String() string {
	if !k.isKnown() {
		return fmt.Sprintf("kind %d", int(k))
	}
	return kindNames[k]
}

// isKnown is false for a letter that a later version queued.
func (k kind) isKnown() bool { return k >= 0 && int(k) < len(kindNames) }

// isLink marks those that someone is waiting for. They go first, and to an address that need not be verified.
func (k kind) isLink() bool { return linkPaths[k] != "" }

// isWarning marks those that tell of a change that a thief would make. They go to the address of that moment, which
// need not be verified, since it could reset the password.
func (k kind) isWarning() bool { return k == addressChanged || k == passwordChanged }

func (k kind) isOfSuspension() bool { return k == suspended || k == suspensionLifted }

// isOptional marks those that can be turned off.
func (k kind) isOptional() bool { return !k.isLink() && !k.isWarning() && !k.isOfSuspension() }

// isPersonal marks those that tell what another person did, and so yield to blocks and mutes.
func (k kind) isPersonal() bool { return k == followed || k.showsTweet() }

func (k kind) showsTweet() bool { return k == bowl || k == newFootprint }

func (k kind) bit() int { return 1 << k }
