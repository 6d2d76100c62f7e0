package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// object is the parameters of a command.
type object = map[string]any

// A bidi is a connection that speaks WebDriver BiDi, the protocol by which Firefox is driven.
// It takes one command at a time.
type bidi struct {
	conn    *websocket.Conn
	lastID  int
	answers chan bidiMessage

	mu      sync.Mutex
	onEvent func(bidiMessage)
}

// A bidiMessage is the answer to a command, or an event.
type bidiMessage struct {
	Type    string // "success", "error" or "event"
	ID      int
	Result  json.RawMessage
	Message string
	Method  string
	Params  struct {
		Text    string
		Request struct{ URL string }
	}
}

func dialBidi(address string) (*bidi, error) {
	conn, _, err := websocket.Dial(context.Background(), address, nil) //nolint:bodyclose // the library closes it
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	c := &bidi{conn: conn, answers: make(chan bidiMessage, 16), onEvent: func(bidiMessage) {}}
	go c.read()
	return c, nil
}

func (c *bidi) read() {
	defer close(c.answers)
	for {
		var message bidiMessage
		if wsjson.Read(context.Background(), c.conn, &message) != nil {
			return
		}
		if message.Type != "event" {
			c.answers <- message
			continue
		}
		c.mu.Lock()
		c.onEvent(message)
		c.mu.Unlock()
	}
}

func (c *bidi) listen(onEvent func(bidiMessage)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.onEvent = onEvent
}

// send runs a command, and decodes its answer into result unless that is nil.
func (c *bidi) send(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	c.lastID++
	if err := wsjson.Write(ctx, c.conn, object{"id": c.lastID, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		select {
		case <-ctx.Done():
			return fmt.Errorf("%s: %w", method, ctx.Err())
		case answer, open := <-c.answers:
			switch {
			case !open:
				return fmt.Errorf("%s: the browser has gone", method)
			case answer.ID != c.lastID: // to a command that timed out
				continue
			case answer.Type == "error":
				return fmt.Errorf("%s: %s", method, answer.Message)
			case result == nil:
				return nil
			}
			return json.Unmarshal(answer.Result, result)
		}
	}
}

// A remoteValue is a JavaScript value as the protocol spells it.
type remoteValue struct {
	Type     string
	Value    json.RawMessage
	SharedID string // of an element
}

// plain returns the value for encoding as JSON. Of objects, it keeps only lists.
func (v remoteValue) plain() any {
	switch v.Type {
	case "string", "number", "boolean":
		return v.Value
	case "array":
		var items []remoteValue
		_ = json.Unmarshal(v.Value, &items) // a list nested too deeply has no value
		list := make([]any, len(items))
		for i, item := range items {
			list[i] = item.plain()
		}
		return list
	}
	return nil
}
