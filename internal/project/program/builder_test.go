package program_test

import (
	"strings"
	"testing"

	"sdklog/internal/project/program"
)

// holds spells all that an expression may be, through any number of variables.
func holds(e *program.Expr) string {
	switch e.Op {
	case program.Variable:
		var parts []string
		for _, part := range e.Parts {
			parts = append(parts, holds(part))
		}
		return strings.Join(parts, "|")
	case program.Member:
		return holds(e.Of) + "." + e.Name
	case program.Item:
		return holds(e.Of) + "[" + e.Name + "]"
	case program.Global:
		return "global " + e.Name
	}
	return e.Name
}

func expect(t *testing.T, e *program.Expr, want string) {
	t.Helper()
	if got := holds(e); got != want {
		t.Errorf("%s holds %q, want %q", e.Name, got, want)
	}
}

func literal(b *program.Builder, text string) *program.Expr {
	return b.Named(program.Literal, text, nil)
}

func TestANameMeansTheNearestDeclarationEvenIfThatComesLater(t *testing.T) {
	b := program.NewBuilder("index.ts", program.TypeScript)
	b.OpenFunction()
	size := b.Use("size")
	zone := b.Use("zone")
	b.Declare("zone").Add(literal(b, "inner"))
	b.Close()
	b.Declare("size").Add(literal(b, "outer"))
	b.Declare("zone").Add(literal(b, "outer"))
	b.Finish()
	expect(t, size, "outer")
	expect(t, zone, "inner")
}

func TestWhatABlockAssignsOrHoistsOutlivesIt(t *testing.T) {
	b := program.NewBuilder("index.ts", program.TypeScript)
	size := b.Declare("size")
	b.OpenBlock()
	b.Assign(b.Use("size"), literal(b, "assigned"))
	b.DeclareInFunction("hoisted").Add(literal(b, "var"))
	b.Declare("own").Add(literal(b, "let"))
	b.Close()
	hoisted := b.Use("hoisted")
	own := b.Use("own")
	b.Finish()
	expect(t, size, "assigned")
	expect(t, hoisted, "var")
	expect(t, own, "global own")
}

func TestAnUndeclaredNameMayComeFromAWholesaleImport(t *testing.T) {
	for language, want := range map[program.Language]string{program.Python: "global Widget|shop.Widget", program.Go: "shop.Widget"} {
		b := program.NewBuilder("main", language)
		widget := b.Use("Widget")
		b.Declare("own")
		b.ExportAll()
		file := b.Finish(b.Named(program.Import, "shop", nil))
		expect(t, widget, want)
		if exports := file.Exports.Parts; len(exports) != 1 || exports[0].Name != "own" {
			t.Errorf("%s exports %d names", language, len(exports))
		}
	}
}

func TestAssignDestructures(t *testing.T) {
	b := program.NewBuilder("index.ts", program.TypeScript)
	id := b.Declare("id")
	port := b.Declare("port")
	// [id, {rule: port}] = shop
	target := b.New(program.List, id, b.New(program.Object, b.Named(program.Field, "rule", port)))
	b.Assign(target, b.Named(program.Import, "shop", nil))
	expect(t, id, "shop[0]")
	expect(t, port, "shop[1].rule")
}

func TestAssigningToAMemberIsAStoreAndNoRead(t *testing.T) {
	b := program.NewBuilder("index.ts", program.TypeScript)
	for key, name := range map[*program.Expr]string{literal(b, "size"): "size", b.Named(program.Number, "0", nil): "", b.Use("key"): ""} {
		target := b.Index(b.Use("args"), key)
		b.Assign(target, literal(b, "big"))
		if target.Op != program.Store || target.Name != name || holds(target.Parts[0]) != "big" {
			t.Errorf("args[%s] = … gives %+v", key.Name, target)
		}
	}
}
