package golang

import (
	"go/ast"

	"sdklog/internal/project/program"
)

var builtinTypes = map[string]program.Op{
	"string": program.Text, "bool": program.Boolean,
	"int": program.Number, "int32": program.Number, "int64": program.Number, "float64": program.Number,
}

// declaredType returns a value that stands for a type.
func (c *converter) declaredType(node ast.Expr) *expr {
	c.at(node.Pos())
	switch n := node.(type) {
	case *ast.Ident:
		if op, isBuiltin := builtinTypes[n.Name]; isBuiltin {
			return c.Type(op)
		}
		if n.Name != "any" {
			return c.On(program.Instance, c.Use(n.Name))
		}
	case *ast.SelectorExpr:
		if name, isName := n.X.(*ast.Ident); isName && c.imports[name.Name] != nil {
			return c.On(program.Instance, c.selector(n, c.imports[name.Name]))
		}
	case *ast.StarExpr:
		return c.declaredType(n.X)
	case *ast.ArrayType:
		return c.Type(program.List, c.declaredType(n.Elt))
	case *ast.Ellipsis:
		return c.Type(program.List, c.declaredType(n.Elt))
	case *ast.MapType:
		c.declaredType(n.Key)
		return c.MapType(c.declaredType(n.Value))
	case *ast.StructType:
		return c.structType(n)
	default:
		c.mentionTypes(node)
	}
	return c.New(program.Variable) // says nothing, so a variable has just what is assigned to it
}

// mentionTypes notes the imported names inside a type that is not followed, such as a function or a channel.
func (c *converter) mentionTypes(node ast.Expr) {
	ast.Inspect(node, func(inner ast.Node) bool {
		name, isQualified := inner.(*ast.SelectorExpr)
		if isQualified {
			c.declaredType(name)
		}
		return !isQualified
	})
}

func (c *converter) structType(n *ast.StructType) *expr {
	object := c.Type(program.Object)
	for _, field := range n.Fields.List {
		fieldType := c.declaredType(field.Type)
		if len(field.Names) == 0 {
			object.Add(c.On(program.Spread, fieldType))
		}
		for _, name := range field.Names {
			object.Add(c.Named(program.Field, name.Name, fieldType))
		}
	}
	return object
}
