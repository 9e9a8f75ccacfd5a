package bert

// Tokenizer opens a tokenizer for tests, which are in another package because testenv imports this one.
func Tokenizer(path string) (encode func(string) []int, err error) {
	t, err := readTokenizer(path)
	return func(text string) []int { return t.encode(text, maxTokens) }, err
}
