package codec_test

import (
	"bytes"
	"errors"
	"reflect"
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/ranges/codec"
)

// fill gives every field that the codec must keep a value of its own, to a depth.
func fill(v reflect.Value, depth int, counter *int) {
	*counter++
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[api.Doc](), kind == reflect.Interface:
	case kind == reflect.String:
		v.SetString(string(rune('a' + *counter)))
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(int64(*counter%100 - 101))
	case v.CanUint():
		v.SetUint(uint64(*counter%100 + 1))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), depth, counter)
		}
	case depth == 0:
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), depth-1, counter)
	default:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), depth-1, counter)
	}
}

func roundTrip[T any](t *testing.T) {
	var value T
	fill(reflect.ValueOf(&value).Elem(), 5, new(0))
	c := codec.For[T]()
	data := c.Append(nil, &value)
	if got, err := c.Decode(data); err != nil || !reflect.DeepEqual(got, value) {
		t.Errorf("got %+v (%v), want %+v", got, err, value)
	}
	for _, cut := range []int{0, 1, len(data) / 2, len(data) - 1} {
		if _, err := c.Decode(data[:cut]); !errors.Is(err, codec.ErrDamaged) {
			t.Errorf("the first %d bytes gave %v", cut, err)
		}
	}
}

func TestEveryFieldComesBack(t *testing.T) {
	t.Run("subject", roundTrip[api.Subject])
	t.Run("deltas", roundTrip[[]apidiff.Delta])
}

func holding(name string, o *api.Object) api.Prop {
	return api.Prop{Name: name, Type: &api.Type{Form: api.ObjectOf, Object: o}}
}

func TestSharingAndCyclesComeBack(t *testing.T) {
	node := &api.Object{}
	node.Props = []api.Prop{holding("next", node)}
	twin := &api.Object{Props: node.Props}
	root := &api.Object{Props: []api.Prop{holding("a", node), holding("b", node), holding("c", twin)}}
	c := codec.For[api.Subject]()
	got, err := c.Decode(c.Append(nil, &api.Subject{Input: root}))
	if err != nil {
		t.Fatal(err)
	}
	object := func(o *api.Object, name string) *api.Object { return o.Prop(name).Type.Object }
	a := object(got.Input, "a")
	if object(got.Input, "b") != a || object(a, "next") != a || object(got.Input, "c") == a {
		t.Error("the objects are not shared as they were")
	}
}

type origin string

func (o origin) File() string { return string(o) }

func TestProseAndPlacesAreLeftOut(t *testing.T) {
	c := codec.For[api.Subject]()
	described := api.Subject{Notes: api.Notes{Description: "A widget."}, Origin: origin("widget.d.ts")}
	if !bytes.Equal(c.Append(nil, &described), c.Append(nil, &api.Subject{})) {
		t.Error("docs or an origin changed the bytes")
	}
}
