package email

import (
	"embed"
	htmltemplate "html/template"
	"strings"
	"text/template"

	"github.com/pharos-server/pharos/internal/platform/mail"
	"github.com/pharos-server/pharos/internal/text"
)

// The most characters of a tweet that a letter quotes, and of a subject.
const excerptLength, subjectLength = 500, 120

//go:embed templates
var templateFiles embed.FS

var (
	// The phrases of a language are plain text. The HTML layouts escape them together with what users wrote.
	phrasebooks = map[Language]*template.Template{
		English:            template.Must(template.ParseFS(templateFiles, "templates/en.tmpl")),
		TraditionalChinese: template.Must(template.ParseFS(templateFiles, "templates/zh-Hant.tmpl")),
	}
	textLayout = template.Must(template.New("letter.txt").Funcs(template.FuncMap{"lines": lines}).
			ParseFS(templateFiles, "templates/letter.txt"))
	htmlLayouts = htmltemplate.Must(htmltemplate.New("").Funcs(htmltemplate.FuncMap{"lines": lines}).
			ParseFS(templateFiles, "templates/*.html"))
)

// sheet is what a template is given.
type sheet struct {
	Kind            string
	Language        Language
	UserName, Actor string
	Title, Text     string
	Editor          string
	Keywords        []Keyword
	ThisWeek        bool
	Link, Token     string
	Unsubscribe     string
}

// Say gives a phrase in the sheet's language.
func (s sheet) Say(phrase string) (string, error) {
	var said strings.Builder
	err := phrasebooks[s.Language].ExecuteTemplate(&said, phrase, s)
	return said.String(), err
}

// Own gives a phrase that each kind of letter words in its own way.
func (s sheet) Own(phrase string) (string, error) { return s.Say(s.Kind + " " + phrase) }

func (s sheet) render() (mail.Message, error) {
	var plain, html strings.Builder
	subject, err := s.Own("subject")
	if err == nil {
		err = textLayout.Execute(&plain, s)
	}
	if err == nil {
		err = htmlLayouts.ExecuteTemplate(&html, "letter.html", s)
	}
	if err != nil {
		return mail.Message{}, &mail.Refusal{Cause: err, Permanent: true}
	}
	return mail.Message{
		Subject: text.Excerpt(subject, subjectLength), Text: plain.String(), HTML: html.String(),
		Language: s.Language.Tag(), Unsubscribe: s.Unsubscribe,
	}, nil
}

var lineBreaks = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

// lines lets a layout mark each line that a user wrote, so that none can pass for the letter's own.
func lines(s string) []string { return strings.Split(lineBreaks.Replace(s), "\n") }
