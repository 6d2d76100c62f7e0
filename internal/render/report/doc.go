// Package report writes a release, a comparison of two versions, or the outcome of `gen check`: as text
// for a terminal, as Markdown and as JSON. The site uses it too.
//
// Text and Markdown share their layout. An [outline] turns the tree of entries into rows, and a [style]
// sets and escapes the words in them.
package report
