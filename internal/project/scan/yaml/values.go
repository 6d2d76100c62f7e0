package yaml

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"sdklog/internal/project/program"
	"sdklog/internal/project/yamlmap"
)

func (c *converter) value(node *yaml.Node) *expr {
	if node == nil {
		return c.New(program.Nothing)
	}
	if node.Alias != nil {
		node = node.Alias
	}
	if node.Anchor == "" {
		return c.convert(node)
	}
	if c.anchored[node] == nil {
		c.anchored[node] = c.New(program.Variable)
		c.anchored[node].Add(c.convert(node))
	}
	return c.anchored[node]
}

func (c *converter) convert(node *yaml.Node) *expr {
	c.Line = int32(node.Line)
	switch node.Kind {
	case yaml.SequenceNode:
		list := c.New(program.List)
		for _, item := range node.Content {
			list.Add(c.value(item))
		}
		return list
	case yaml.MappingNode:
		return c.mapping(yamlmap.Entries(node))
	}
	switch node.Tag {
	case "!!null":
		return c.New(program.Nothing)
	case "!!bool":
		return c.New(program.Boolean)
	case "!!int", "!!float":
		return c.Named(program.Number, node.Value, nil)
	}
	return c.text(node)
}

func (c *converter) mapping(entries []yamlmap.Entry) *expr {
	if len(entries) == 1 {
		key := entries[0].Key.Value
		if key == "secure" && c.File.Language == program.Settings {
			return c.New(program.Unknown)
		}
		if strings.HasPrefix(strings.ToLower(key), "fn::") {
			return c.builtin(key[len("fn::"):], entries[0].Value)
		}
	}
	object := c.New(program.Object)
	for _, entry := range entries {
		c.Line = int32(entry.Key.Line)
		if entry.Key.Value == yamlmap.MergeKey {
			for _, merged := range yamlmap.Merged(entry) {
				object.Add(c.On(program.Spread, c.value(merged)))
			}
			continue
		}
		field := c.Named(program.Field, entry.Key.Value, nil)
		field.Of = c.value(entry.Value)
		object.Add(field)
	}
	return object
}

// builtin converts `fn::name: argument`.
func (c *converter) builtin(name string, argument *yaml.Node) *expr {
	if strings.Contains(name, ":") { // fn::shop:store:getWidget
		function := c.Named(program.Import, name, nil)
		call := c.On(program.Call, function)
		call.Add(c.value(argument))
		return call
	}
	switch strings.ToLower(name) {
	case "invoke":
		return c.invoke(argument)
	case "secret":
		return c.value(argument)
	case "tojson", "join", "tobase64", "frombase64", "readfile":
		c.value(argument)
		return c.New(program.Text)
	case "select": // its argument is [index, list]
		list := c.Named(program.Item, "1", c.value(argument))
		return c.On(program.Item, list)
	}
	c.value(argument)
	return c.New(program.Unknown)
}

func (c *converter) invoke(node *yaml.Node) *expr {
	token := yamlmap.Get(node, "function")
	if token == nil {
		return c.New(program.Unknown)
	}
	c.value(yamlmap.Get(node, "options"))
	arguments := c.value(yamlmap.Get(node, "arguments"))
	c.Line = int32(token.Line)
	call := c.On(program.Call, c.Named(program.Import, token.Value, nil), arguments)
	returned := yamlmap.Get(node, "return")
	if returned == nil {
		return call
	}
	c.Line = int32(returned.Line)
	return c.Named(program.Member, returned.Value, call)
}

var (
	interpolation = regexp.MustCompile(`\$\$|\$\{[^}]*\}`)
	accessor      = regexp.MustCompile(`\["[^"]*"\]|\[\d+\]|[^.\[\]]+`)
)

// text converts a string, which may hold references such as ${widget.rules[0].port}.
func (c *converter) text(node *yaml.Node) *expr {
	value := c.Named(program.Literal, node.Value, nil)
	if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		c.Line++ // the text starts below its | or >
	}
	counted := 0 // the offset up to which lines have been counted
	for _, span := range interpolation.FindAllStringIndex(node.Value, -1) {
		found := node.Value[span[0]:span[1]]
		if found == "$$" {
			continue
		}
		if node.Style&yaml.LiteralStyle != 0 {
			c.Line += int32(strings.Count(node.Value[counted:span[0]], "\n"))
			counted = span[0]
		}
		reference := c.reference(found[len("${") : len(found)-1])
		if found == node.Value {
			return reference
		}
		value.Op = program.Text
	}
	return value
}

// reference converts the inside of ${…}: a name, and then steps such as .rules, [0] or ["key"].
func (c *converter) reference(path string) *expr {
	var value *expr
	for _, step := range accessor.FindAllString(path, -1) {
		name := strings.Trim(step, `["] `)
		switch {
		case value == nil:
			value = c.Use(name)
		case step[0] == '[' && step[1] != '"':
			value = c.Named(program.Item, name, value)
		default:
			value = c.Named(program.Member, name, value)
		}
	}
	if value == nil {
		return c.New(program.Unknown)
	}
	return value
}
