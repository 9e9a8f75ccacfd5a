package text

import "strings"

// OptionalLine is Line for a value that may be absent. A blank one is absent too.
func OptionalLine(field string, s *string, maxChars int) (*string, error) {
	if s == nil {
		return nil, nil
	}
	line, err := Line(field, *s, maxChars)
	if line == "" || err != nil {
		return nil, err
	}
	return &line, nil
}

// OptionalBody is Body for a value that may be absent, and trims it. A blank one is absent too.
func OptionalBody(field string, s *string, maxChars int) (*string, error) {
	body, err := Body(field, strings.TrimSpace(OrEmpty(s)), maxChars)
	if body == "" || err != nil {
		return nil, err
	}
	return &body, nil
}

// OrEmpty reads a value that may be absent.
func OrEmpty(s *string) string {
	if s == nil {
		return ""
	}
	return *s
}
