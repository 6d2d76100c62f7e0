package codec_test

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/ranges/codec"
)

// leftOut are the types that the codec does not keep.
var leftOut = []reflect.Type{
	reflect.TypeFor[api.Doc](), reflect.TypeFor[api.Origin](), reflect.TypeFor[*apidiff.DocChange](), reflect.TypeFor[apidiff.Proof](),
}

// eachField sets one field of v at a time, at any depth, and calls check with its name while it is set.
func eachField(v reflect.Value, name string, within []reflect.Type, check func(name string)) {
	defer v.SetZero()
	switch kind := v.Kind(); {
	case slices.Contains(leftOut, v.Type()), slices.Contains(within, v.Type()):
		return
	case kind == reflect.String:
		v.SetString("text")
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(-300)
	case v.CanUint():
		v.SetUint(200)
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			eachField(value, name+"."+field.Name, append(within, v.Type()), check)
		}
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		eachField(v.Elem(), name, within, check)
	default:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		eachField(v.Index(0), name, within, check)
	}
	check(name)
}

func TestEveryFieldComesBack(t *testing.T) {
	var e codec.Encoder
	var subject api.Subject
	eachField(reflect.ValueOf(&subject).Elem(), "Subject", nil, func(name string) {
		got, err := new(codec.Decoder).Subject(e.Subject(&subject))
		if err != nil || !reflect.DeepEqual(got, &subject) {
			t.Errorf("%s needs a line in fields.go (%v)", name, err)
		}
	})
	deltas := make([]apidiff.Delta, 1)
	eachField(reflect.ValueOf(&deltas[0]).Elem(), "Delta", nil, func(name string) {
		got, err := new(codec.Decoder).Deltas(e.Deltas(deltas))
		if err != nil || !reflect.DeepEqual(got, deltas) {
			t.Errorf("%s needs a line in fields.go (%v)", name, err)
		}
	})
}

func holding(name string, o *api.Object) api.Prop {
	return api.Prop{Name: name, Type: &api.Type{Form: api.ObjectOf, Object: o}}
}

func objectAt(o *api.Object, name string) *api.Object { return o.Prop(name).Type.Object }

// tangle has a cycle, an object that is used twice, and another just like that one.
func tangle(lastName string) *api.Subject {
	loop := &api.Object{}
	loop.Props = []api.Prop{holding("next", loop)}
	leaf := &api.Object{Props: []api.Prop{{Name: "size", Type: api.Number}}}
	twin := &api.Object{Props: leaf.Props}
	return &api.Subject{Input: &api.Object{Props: []api.Prop{holding("a", leaf), holding("b", leaf), holding("loop", loop), holding(lastName, twin)}}}
}

func TestTheGraphComesBackAsItWas(t *testing.T) {
	var d codec.Decoder
	var inputs []*api.Object
	for _, last := range []string{"twin", "twin2"} {
		s, err := d.Subject(new(codec.Encoder).Subject(tangle(last)))
		if err != nil {
			t.Fatal(err)
		}
		leaf, loop := objectAt(s.Input, "a"), objectAt(s.Input, "loop")
		if objectAt(s.Input, "b") != leaf || objectAt(s.Input, last) == leaf || objectAt(loop, "next") != loop {
			t.Errorf("with %s, the objects are not shared as they were", last)
		}
		inputs = append(inputs, s.Input)
	}
	if objectAt(inputs[0], "a") != objectAt(inputs[1], "a") || objectAt(inputs[0], "twin") != objectAt(inputs[1], "twin2") {
		t.Error("the two subjects do not share an object that is the same in both")
	}
}

func TestAnEnumIsStoredOnce(t *testing.T) {
	const members = 200
	enum := &api.Type{Form: api.Choice, Name: "Size"}
	constants := &api.Object{}
	for i := range members {
		enum.Elems = append(enum.Elems, &api.Type{Form: api.Literal, Name: strconv.Itoa(i), Elems: []*api.Type{api.Number}})
		constants.Props = append(constants.Props, api.Prop{Name: strconv.Itoa(i), Type: enum})
	}
	data := new(codec.Encoder).Subject(&api.Subject{Output: constants})
	got, err := new(codec.Decoder).Subject(data)
	if err != nil || !reflect.DeepEqual(got.Output, constants) || len(data) > 50*members {
		t.Errorf("%d bytes gave another subject, or are too many (%v)", len(data), err)
	}
}

type origin string

func (o origin) File() string { return string(o) }

func TestProseAndPlacesAreLeftOut(t *testing.T) {
	described := api.Subject{Notes: api.Notes{Description: "A widget."}, Origin: origin("widget.d.ts")}
	if !bytes.Equal(new(codec.Encoder).Subject(&described), new(codec.Encoder).Subject(&api.Subject{})) {
		t.Error("docs or an origin changed the bytes")
	}
}

func TestCutBytesAreRefused(t *testing.T) {
	data := new(codec.Encoder).Subject(tangle("twin"))
	for length := range data {
		if _, err := new(codec.Decoder).Subject(data[:length]); !errors.Is(err, codec.ErrDamaged) {
			t.Errorf("the first %d bytes gave %v", length, err)
		}
	}
}

func FuzzDecoder(f *testing.F) {
	f.Add(new(codec.Encoder).Subject(tangle("twin")))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := new(codec.Decoder).Subject(data)
		if err != nil {
			return
		}
		if _, err := new(codec.Decoder).Subject(new(codec.Encoder).Subject(s)); err != nil {
			t.Errorf("what was decoded does not come back: %v", err)
		}
	})
}

func TestPackedValuesComeBack(t *testing.T) {
	want := []string{"first", "", strings.Repeat("long ", 100)}
	packed := codec.Pack(want)
	got, err := codec.Unpack(packed)
	if err != nil || !slices.EqualFunc(got, want, func(a []byte, b string) bool { return string(a) == b }) {
		t.Errorf("got %q and %v", got, err)
	}
	if _, err := codec.Unpack(packed[:len(packed)-1]); !errors.Is(err, codec.ErrDamaged) {
		t.Errorf("cut bytes gave %v", err)
	}
}

func TestACycleIsSharedIfOnlyTheSubjectItselfChanged(t *testing.T) {
	var d codec.Decoder
	var inputs []*api.Object
	for _, token := range []string{"acme:v1:Maze", "acme:v2:Maze"} {
		s := tangle("twin")
		s.Token = token
		got, err := d.Subject(new(codec.Encoder).Subject(s))
		if err != nil || got.Token != token {
			t.Fatalf("got the token %q and %v", got.Token, err)
		}
		inputs = append(inputs, got.Input)
	}
	if inputs[0] != inputs[1] {
		t.Error("the same objects were decoded twice")
	}
}
