package text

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
