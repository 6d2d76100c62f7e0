// Package assets holds the source of the site's built-in styles and scripts.
package assets

import "embed"

// FS has the TypeScript, the CSS and the icon.
//
//go:embed *.ts *.css *.svg code lib search site upgrade
var FS embed.FS
