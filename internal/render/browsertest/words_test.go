package browsertest

import (
	"slices"
	"testing"

	"sdklog/internal/testkit/tstest"
)

// markWords returns the lines of an edit with what is marked in brackets.
const markWords = `
import { markChangedWords } from "./code/changed-words";
const run = (edits) => edits.map(({ Removed, Added }) => {
	const [removed, added] = [Removed, Added].map((texts) => texts.map((text) => ({ text })));
	markChangedWords(removed, added);
	return [...removed, ...added].map(({ text, marks = [] }) =>
		marks.reduceRight((line, { start, end }) => line.slice(0, start) + "[" + line.slice(start, end) + "]" + line.slice(end), text));
});`

func TestChangedWords(t *testing.T) {
	cases := []struct{ Removed, Added, want []string }{
		{
			[]string{"size?: Input<string>;"}, []string{"size: Input<number>;"},
			[]string{"size[?]: Input<[string]>;", "size: Input<[number]>;"},
		},
		{ // a line is paired with the one most like it
			[]string{"The name on the box."}, []string{"/**", "The full name on the big red label."},
			[]string{"The name on the [box].", "/**", "The [full ]name on the [big red label]."},
		},
		{ // unrelated lines get no marks
			[]string{"volts: number;"}, []string{"plug: string;"},
			[]string{"volts: number;", "plug: string;"},
		},
		{[]string{"gone"}, []string{}, []string{"gone"}},
	}
	var got [][]string
	tstest.Run(t, markWords, cases, &got)
	for i, c := range cases {
		if !slices.Equal(got[i], c.want) {
			t.Errorf("got %q, want %q", got[i], c.want)
		}
	}
}
