package config

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// A document is what the tables of one file share.
type document struct {
	path string
	// lines gives the line of each place, written like "/package/0/exclude/2".
	lines    map[string]int
	mistakes []mistake
}

// parse returns the file's top table.
func parse(path string, text []byte) (*table, error) {
	top := &table{document: &document{path: path, lines: map[string]int{}}}
	if err := toml.Unmarshal(text, &top.values); err != nil {
		return nil, syntaxError(err, path, text)
	}
	top.noteLines(text)
	return top, nil
}

// syntaxError has the library's message but not its excerpt of the file, which could hold a registry's password.
func syntaxError(err error, path string, text []byte) error {
	message := strings.TrimPrefix(err.Error(), "toml: ")
	located, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: not valid TOML: %s", path, message)
	}
	line, _ := located.Position()
	// A no-break space looks like a space in any editor, and the library names only its first byte.
	lines := strings.Split(string(text), "\n")
	if line <= len(lines) && strings.Contains(lines[line-1], "\u00a0") {
		message += "; the line holds a no-break space, so type its spaces again"
	}
	return fmt.Errorf("%s:%d: not valid TOML: %s", path, line, message)
}

// noteLines walks the syntax tree, since the decoder keeps no positions.
func (d *document) noteLines(text []byte) {
	var p unstable.Parser
	p.Reset(text)
	current := ""
	count := map[string]int{}
	for p.NextExpression() {
		node := p.Expression()
		switch node.Kind {
		case unstable.KeyValue:
			place := d.noteKey(&p, current, node)
			d.noteValue(&p, place, node.Value())
		case unstable.Table:
			current = d.noteKey(&p, "", node)
		case unstable.ArrayTable:
			array := d.noteKey(&p, "", node)
			current = fmt.Sprint(array, "/", count[array])
			count[array]++
			d.note(&p, current, node.Child())
		}
	}
}

func (d *document) note(p *unstable.Parser, place string, node *unstable.Node) {
	if d.lines[place] == 0 {
		d.lines[place] = p.Shape(node.Raw).Start.Line
	}
}

// noteKey notes each part of a dotted key below place, and returns the place that it names.
func (d *document) noteKey(p *unstable.Parser, place string, node *unstable.Node) string {
	for parts := node.Key(); parts.Next(); {
		place += "/" + string(parts.Node().Data)
		d.note(p, place, parts.Node())
	}
	return place
}

func (d *document) noteValue(p *unstable.Parser, place string, node *unstable.Node) {
	children := node.Children()
	for i := 0; children.Next(); i++ {
		child := children.Node()
		if child.Kind == unstable.KeyValue {
			d.noteValue(p, d.noteKey(p, place, child), child.Value())
			continue
		}
		item := fmt.Sprint(place, "/", i)
		d.lines[item] = max(d.lines[place], p.Shape(child.Raw).Start.Line) // some kinds of node have no position
		d.noteValue(p, item, child)
	}
}
