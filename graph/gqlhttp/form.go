package gqlhttp

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"

	"github.com/99designs/gqlgen/graphql"
)

// framingBytes is room for the boundaries and headers round a part.
const framingBytes = 16 << 10

// form reads the body of a multipart request in two steps, so that its caller is admitted between them.
type form struct {
	parts *multipart.Reader
	// allowance is raised for each part that is expected, so that padding between them is bounded too.
	allowance *io.LimitedReader
	// awaited are the places of each file that has yet to arrive.
	awaited map[string][]place
}

func newForm(body io.Reader, boundary string) *form {
	allowance := &io.LimitedReader{R: body, N: MaxRequestBytes + framingBytes}
	return &form{parts: multipart.NewReader(allowance, boundary), allowance: allowance}
}

// readHead reads the operations and the map.
func (f *form) readHead() (request, *refusal) {
	operations, refused := f.readField("operations", MaxRequestBytes)
	if refused != nil {
		return request{}, refused
	}
	req, refused := decodeBody(operations)
	if refused != nil {
		return request{}, refused
	}
	fileMap, refused := f.readField("map", MaxRequestBytes-len(operations))
	if refused != nil {
		return request{}, refused
	}
	if f.awaited, refused = decodeFileMap(fileMap, req); refused != nil {
		return request{}, refused
	}
	return req, nil
}

func (f *form) readField(name string, maxBytes int) ([]byte, *refusal) {
	part, err := f.parts.NextRawPart()
	if err != nil || part.FormName() != name {
		return nil, badRequest(name, "%s is missing; send the fields operations and map, and then the files", name)
	}
	value, err := io.ReadAll(io.LimitReader(part, int64(maxBytes)+1))
	if len(value) > maxBytes {
		return nil, refuse(http.StatusRequestEntityTooLarge, name,
			"operations and map are together larger than the limit of %d bytes", MaxRequestBytes)
	}
	if err != nil {
		return nil, incompleteBody()
	}
	return value, nil
}

func (f *form) expectsFiles() bool { return len(f.awaited) > 0 }

// mostFileBytes is the room that the awaited files may need, in a body of this length, which is negative if unknown.
func (f *form) mostFileBytes(contentLength int64) int64 {
	most := int64(len(f.awaited)) * MaxFileBytes
	if contentLength < 0 {
		return most
	}
	return min(most, contentLength)
}

// readFiles puts each file into the spool and into its places, calling beforeEach first. An error is the server's own.
func (f *form) readFiles(files *spool, beforeEach func()) (*refusal, error) {
	for f.expectsFiles() {
		beforeEach()
		f.allowance.N = MaxFileBytes + framingBytes
		part, err := f.parts.NextRawPart()
		if err != nil {
			//nolint:nilerr // the fault is the sender's, so it is a refusal
			return badRequest("map", "%d of the files that map names did not arrive", len(f.awaited)), nil
		}
		places, awaited := f.awaited[part.FormName()]
		if !awaited {
			return unexpectedFile(part), nil
		}
		delete(f.awaited, part.FormName())

		content, err := files.add(io.LimitReader(part, MaxFileBytes+1))
		switch {
		case errors.Is(err, errSource):
			return incompleteBody(), nil
		case err != nil:
			return nil, err
		case content.Size() > MaxFileBytes:
			return refuse(http.StatusRequestEntityTooLarge, "file",
				"the file is larger than the limit of %d MB", MaxFileBytes>>20), nil
		}
		for _, put := range places {
			put(graphql.Upload{
				File: io.NewSectionReader(content, 0, content.Size()), Size: content.Size(),
				Filename: part.FileName(), ContentType: part.Header.Get("Content-Type"),
			})
		}
	}
	if part, err := f.parts.NextRawPart(); err == nil {
		return unexpectedFile(part), nil
	}
	return nil, nil
}

func unexpectedFile(part *multipart.Part) *refusal {
	return badRequest("map", "the file %.100q is not in map, or was sent twice", part.FormName())
}
