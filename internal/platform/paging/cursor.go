package paging

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
)

var encoding = base64.RawURLEncoding.Strict()

// Cursors encrypts places in lists. In the clear, the gaps between tweets' sequence numbers would count hidden tweets.
type Cursors struct {
	cipher   cipher.AEAD
	nonceKey []byte
}

// NewCursors derives its keys from the installation's secret, so that a cursor works on every node.
func NewCursors(secret []byte) (*Cursors, error) {
	keys, err := hkdf.Key(sha256.New, secret, nil, "pharos cursors", 64)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(keys[:32])
	if err != nil {
		return nil, err
	}
	gcm, err := cipher.NewGCM(block)
	return &Cursors{cipher: gcm, nonceKey: keys[32:]}, err
}

func (l List) seal(place []int64) string {
	plain, _ := binary.Append(nil, binary.BigEndian, place) // cannot fail on whole numbers
	// The nonce comes from the contents: one place always has one cursor, and there is no count of uses to exceed.
	mac := hmac.New(sha256.New, l.cursors.nonceKey)
	mac.Write([]byte{byte(len(place))}) // says where the place ends and the scope begins
	mac.Write(plain)
	mac.Write([]byte(l.scope))
	nonce := mac.Sum(nil)[:l.cursors.cipher.NonceSize()]
	return encoding.EncodeToString(l.cursors.cipher.Seal(nonce, nonce, plain, []byte(l.scope)))
}

// open gives nil for anything but a cursor of this list.
func (l List) open(cursor string) []int64 {
	sealed, err := encoding.DecodeString(cursor)
	size := l.cursors.cipher.NonceSize()
	if err != nil || len(sealed) < size || len(cursor) != encoding.EncodedLen(len(sealed)) { // the decoder passes over line breaks
		return nil
	}
	plain, err := l.cursors.cipher.Open(nil, sealed[:size], sealed[size:], []byte(l.scope))
	if err != nil {
		return nil
	}
	place := make([]int64, len(plain)/8)
	if _, err := binary.Decode(plain, binary.BigEndian, place); err != nil {
		return nil
	}
	return place
}
