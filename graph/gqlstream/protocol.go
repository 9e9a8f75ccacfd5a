package gqlstream

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"unicode/utf8"

	"github.com/coder/websocket"

	"github.com/pharos-server/pharos/internal/fault"
)

const subprotocol = "graphql-transport-ws"

// statusForbidden is the one refusal after which graphql-ws asks its application for new credentials and tries again.
const statusForbidden websocket.StatusCode = 4403

// Reasons to close a socket, with the protocol's codes.
var (
	errMalformed      = websocket.CloseError{Code: 4400, Reason: "the message is not one of " + subprotocol}
	errNotInitialised = websocket.CloseError{Code: 4401, Reason: "send connection_init first"}
	errSubprotocol    = websocket.CloseError{Code: 4406, Reason: "ask for the subprotocol " + subprotocol}
	errInitTimeout    = websocket.CloseError{Code: 4408, Reason: "connection_init did not come in time"}
	errDuplicateID    = websocket.CloseError{Code: 4409, Reason: "an operation with this id is under way"}
	errSecondInit     = websocket.CloseError{Code: 4429, Reason: "send connection_init only once"}
	errUnresponsive   = websocket.CloseError{Code: websocket.StatusGoingAway, Reason: "the client is not reading"}
)

// message is one message in either direction.
type message[Payload any] struct {
	Type    string  `json:"type"`
	ID      string  `json:"id,omitempty"`
	Payload Payload `json:"payload,omitempty"`
}

// decode refuses bad UTF-8, which the decoder would replace in silence.
func decode(data []byte, into any) bool { return utf8.Valid(data) && json.Unmarshal(data, into) == nil }

// credentials are the payload of connection_init, which stands in for the headers that a browser cannot set. Their
// names are read in any letter case.
type credentials struct {
	Authorization string      `json:"authorization"`
	UserID        json.Number `json:"x-user-id"`
}

func (c credentials) override(header http.Header) {
	if c.Authorization != "" {
		header.Set("Authorization", c.Authorization)
	}
	if c.UserID != "" {
		header.Set("X-User-Id", c.UserID.String())
	}
}

func isProtocolError(err error) bool { return websocket.CloseStatus(err) != -1 }

// closeReason says what to tell the client of a socket that ended with this cause.
func closeReason(cause error) websocket.CloseError {
	if reason, ok := errors.AsType[websocket.CloseError](cause); ok {
		return reason
	}
	switch reason := fault.As(cause); {
	case reason != nil:
		status := websocket.StatusTryAgainLater
		if reason.Code == fault.CodeUnauthenticated {
			status = statusForbidden
		}
		return websocket.CloseError{Code: status, Reason: string(reason.Code) + ": " + reason.Message}
	case errors.Is(cause, errShutdown):
		return websocket.CloseError{Code: websocket.StatusGoingAway, Reason: cause.Error()}
	case errors.Is(cause, context.Canceled):
		return websocket.CloseError{Code: websocket.StatusNormalClosure}
	default:
		slog.Error("socket failed", "error", cause)
		return websocket.CloseError{Code: websocket.StatusInternalError, Reason: "internal server error"}
	}
}
