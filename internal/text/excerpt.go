package text

import "github.com/rivo/uniseg"

// Excerpt cuts between what a reader sees as characters.
func Excerpt(s string, length int) string {
	characters := uniseg.NewGraphemes(s)
	for count := 0; characters.Next(); count++ {
		if count == length {
			start, _ := characters.Positions()
			return s[:start] + "…"
		}
	}
	return s
}
