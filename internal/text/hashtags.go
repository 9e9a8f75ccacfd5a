package text

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/pharos-server/pharos/internal/fault"
)

const (
	// MaxHashtags is the most hashtags that one tweet may carry.
	MaxHashtags = 100
	// MaxHashtagLength is the most characters in a hashtag, not counting its #.
	MaxHashtagLength = 100

	hashtagsField = "hashtags"
)

// HashtagKey returns the form in which hashtags are compared: the [Key] of the tag without its leading #, or the
// closing one of "#话题#". The # that ends "C#" is part of the name, and stays.
func HashtagKey(tag string) string {
	return withoutSigns(Key(tag))
}

// CleanHashtags takes tags as a person gives them, with or without #, and returns each once, as first typed, with a
// leading #. Blank ones are skipped. Any one-line text is a tag: "C++", "2024", "machine learning".
func CleanHashtags(field string, given []string) ([]string, error) {
	set := newHashtagSet(field)
	if err := set.addGiven(given); err != nil {
		return nil, err
	}
	return set.tags, nil
}

// Hashtags returns the hashtags of a tweet: those given, then those found in its content, in the form of
// [CleanHashtags].
func Hashtags(given []string, content string) ([]string, error) {
	set := newHashtagSet(hashtagsField)
	if err := set.addGiven(given); err != nil {
		return nil, err
	}
	for _, name := range FindHashtags(content) {
		if err := set.add(name); err != nil {
			return nil, err
		}
	}
	return set.tags, nil
}

// hashtagSet keeps the first spelling of each tag, in order.
type hashtagSet struct {
	field string
	tags  []string
	keys  map[string]bool
}

func newHashtagSet(field string) hashtagSet {
	return hashtagSet{field: field, tags: []string{}, keys: map[string]bool{}}
}

var nextHashtag = regexp.MustCompile(`[\s\p{Z},，、]+[#＃](\p{L})`)

// apart splits "#go #rust", which is how people fill in one box for several tags.
func apart(given []string) (tags []string) {
	for _, typed := range given {
		start := 0
		for _, at := range nextHashtag.FindAllStringSubmatchIndex(typed, -1) {
			tags, start = append(tags, typed[start:at[0]]), at[2]
		}
		tags = append(tags, typed[start:])
	}
	return tags
}

func (s *hashtagSet) addGiven(given []string) error {
	for _, tag := range apart(given) {
		name, err := Line("a hashtag", withoutSigns(tag), MaxHashtagLength)
		if err != nil {
			return fault.BadInput(s.field, "%v", err)
		}
		if err := s.add(name); err != nil {
			return err
		}
	}
	return nil
}

func (s *hashtagSet) add(name string) error {
	key := HashtagKey(name)
	if key == "" || s.keys[key] {
		return nil
	}
	if len(s.tags) == MaxHashtags {
		return fault.BadInput(s.field, "too many hashtags: the limit is %d different ones", MaxHashtags)
	}
	s.keys[key] = true
	s.tags = append(s.tags, "#"+name)
	return nil
}

// withoutSigns strips the hash signs and spaces round a tag, apart from the sharp in a name such as "C#".
func withoutSigns(tag string) string {
	isPadding := func(r rune) bool { return isHashSign(r) || unicode.IsSpace(r) }
	tag = strings.TrimLeftFunc(tag, isPadding)
	name := strings.TrimRightFunc(tag, isPadding)
	if sign := firstRune(tag[len(name):]); isHashSign(sign) && loneLetterAtEnd(name) != "" && !hasHan(name) {
		return name + string(sign)
	}
	return name
}
