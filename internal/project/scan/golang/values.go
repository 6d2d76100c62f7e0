package golang

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"

	"sdklog/internal/project/program"
)

func (c *converter) value(node ast.Expr) *expr {
	c.at(node.Pos())
	switch n := node.(type) {
	case *ast.Ident:
		return c.name(n.Name)
	case *ast.BasicLit:
		if n.Kind != token.STRING {
			return c.Named(program.Number, n.Value, nil)
		}
		text, _ := strconv.Unquote(n.Value) // the parser has checked it
		return c.Named(program.Literal, text, nil)
	case *ast.SelectorExpr:
		return c.selector(n, c.value(n.X))
	case *ast.CallExpr:
		return c.call(n)
	case *ast.CompositeLit:
		return c.composite(n, n.Type)
	case *ast.FuncLit:
		return c.function(n.Type, n.Body)
	case *ast.IndexExpr:
		return c.Index(c.value(n.X), c.value(n.Index))
	case *ast.TypeAssertExpr:
		if n.Type == nil {
			return c.value(n.X)
		}
		return c.New(program.Variable, c.value(n.X), c.declaredType(n.Type))
	case *ast.BinaryExpr:
		return c.binary(n)
	case *ast.ParenExpr:
		return c.value(n.X)
	case *ast.StarExpr:
		return c.value(n.X)
	case *ast.UnaryExpr:
		return c.value(n.X)
	case *ast.SliceExpr:
		for _, bound := range []ast.Expr{n.Low, n.High, n.Max} {
			if bound != nil {
				c.value(bound)
			}
		}
		return c.value(n.X)
	case *ast.IndexListExpr: // a generic function with its type arguments
		for _, argument := range n.Indices {
			c.mentionTypes(argument)
		}
		return c.value(n.X)
	}
	c.mentionTypes(node) // it is a type, as in the conversion []shop.Size(sizes)
	return c.New(program.Unknown)
}

// name resolves a name at once if it is an import's, since `vpc, err := vpc.New()` uses the package
// in the very scope that then hides it.
func (c *converter) name(name string) *expr {
	switch name {
	case "true", "false":
		return c.New(program.Boolean)
	case "nil":
		return c.New(program.Nothing)
	}
	if module := c.imports[name]; module != nil && !c.IsDeclared(name) {
		return module
	}
	return c.Use(name)
}

func (c *converter) selector(n *ast.SelectorExpr, of *expr) *expr {
	c.at(n.Sel.Pos())
	return c.Named(program.Member, n.Sel.Name, of)
}

func (c *converter) binary(n *ast.BinaryExpr) *expr {
	left := c.value(n.X)
	right := c.value(n.Y)
	switch {
	case n.Op.Precedence() <= token.EQL.Precedence():
		return c.New(program.Boolean)
	case left.Op == program.Literal || left.Op == program.Text || right.Op == program.Literal:
		return c.New(program.Text)
	}
	return c.New(program.Unknown)
}

func (c *converter) call(n *ast.CallExpr) *expr {
	builtin := ""
	if name, isName := n.Fun.(*ast.Ident); isName && len(n.Args) > 0 {
		builtin = name.Name
	}
	if builtin == "make" || builtin == "new" {
		return c.composite(&ast.CompositeLit{Lbrace: n.Lparen}, n.Args[0])
	}
	callee := c.value(n.Fun)
	var arguments []*expr
	for _, argument := range n.Args {
		arguments = append(arguments, c.value(argument))
	}
	c.at(n.Lparen)
	last := len(arguments) - 1
	if n.Ellipsis.IsValid() && last >= 0 {
		arguments[last] = c.On(program.Spread, arguments[last])
	}
	if builtin == "append" {
		arguments[0] = c.On(program.Spread, arguments[0])
		return c.New(program.List, arguments...)
	}
	if op, isConversion := builtinTypes[builtin]; isConversion {
		return c.New(op)
	}
	return c.On(program.Call, callee, arguments...)
}

// composite converts `T{…}`. An item of a slice or map may leave its type to its parent.
func (c *converter) composite(n *ast.CompositeLit, typeNode ast.Expr) *expr {
	c.at(n.Lbrace)
	literal := c.New(program.Object)
	var itemType ast.Expr
	switch t := typeNode.(type) {
	case *ast.ArrayType:
		literal.Op = program.List
		itemType = t.Elt
		c.mentionTypes(t)
	case *ast.MapType:
		itemType = t.Value
		c.mentionTypes(t)
	case *ast.SelectorExpr:
		if strings.HasSuffix(t.Sel.Name, "Array") {
			literal.Op = program.List
		}
		c.On(program.Fit, c.declaredType(t), literal)
	case *ast.Ident: // the program's own type, which has its methods and the types of its fields
		literal.Add(c.On(program.Spread, c.declaredType(t)))
	case *ast.ChanType, *ast.StructType, *ast.IndexExpr, *ast.IndexListExpr:
		c.mentionTypes(t)
	}
	item := func(node ast.Expr) *expr {
		if inner, isComposite := node.(*ast.CompositeLit); isComposite && inner.Type == nil {
			return c.composite(inner, itemType)
		}
		return c.value(node)
	}
	for _, element := range n.Elts {
		pair, hasKey := element.(*ast.KeyValueExpr)
		if !hasKey {
			literal.Op = program.List
			literal.Add(item(element))
			continue
		}
		c.at(pair.Pos())
		field := c.New(program.Field)
		field.Name = c.key(pair.Key, typeNode)
		field.Of = item(pair.Value)
		literal.Add(field)
	}
	return literal
}

// key returns the name of a field or the key of a map's entry, or "" if it is computed.
func (c *converter) key(node, ownerType ast.Expr) string {
	_, isMap := ownerType.(*ast.MapType)
	if name, isName := node.(*ast.Ident); isName && !isMap {
		return name.Name
	}
	return c.value(node).LiteralText()
}
