package markup

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"
)

// elements are those that a page may hold, much as on GitHub.
var elements = strings.Fields(`a abbr b blockquote br caption cite code dd del details div dl dt em figcaption figure
	h1 h2 h3 h4 h5 h6 hr i img input ins kbd li mark ol p picture pre q s samp small source span strike strong sub summary sup
	table tbody td tfoot th thead tr tt u ul var wbr`)

var policy = newPolicy()

func newPolicy() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	// These three are dropped unless they keep an attribute. A <source> never does, so its <picture> shows the <img>.
	needsAttributes := func(name string) bool { return name == "img" || name == "input" || name == "source" }
	p.AllowNoAttrs().OnElements(slices.DeleteFunc(slices.Clone(elements), needsAttributes)...)
	p.AllowAttrs("id", "title").Globally()
	p.AllowAttrs("href", "name").OnElements("a") // retarget judges the addresses
	p.AllowAttrs("src", "alt").OnElements("img")
	p.AllowAttrs("width", "height").Matching(bluemonday.NumberOrPercent).OnElements("img")
	p.AllowAttrs("align").Matching(bluemonday.CellAlign).Globally()
	p.AllowAttrs("colspan", "rowspan", "start").Matching(bluemonday.Integer).OnElements("td", "th", "ol")
	p.AllowAttrs("open").OnElements("details")
	p.AllowAttrs("checked", "disabled").OnElements("input")
	p.AllowAttrs("class").Matching(regexp.MustCompile(`^(language-[\w+#-]+|footnotes)$`)).OnElements("code", "div")
	return p
}

var tagStart = regexp.MustCompile(`</?[A-Za-z][^\s/<>]*`)

// sanitize keeps only the harmless part of some HTML. Comments go. A tag that is not allowed stays as
// text, since it is more often a type, as in Input<string>, than an attack.
func sanitize(markup string, local Resolver) string {
	markup = tagStart.ReplaceAllStringFunc(markup, func(tag string) string {
		if slices.Contains(elements, strings.ToLower(strings.TrimLeft(tag, "</"))) {
			return tag
		}
		return "&lt;" + tag[1:]
	})
	return retarget(policy.Sanitize(markup), local)
}

// retarget resolves the addresses of links and images. An image on another host becomes a link to it.
func retarget(markup string, local Resolver) string {
	var out strings.Builder
	inLink := false
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		switch {
		case token.Type == html.TextToken:
			out.WriteString(textEscapes.Replace(token.Data))
		case token.Data == "a":
			inLink = token.Type != html.EndTagToken
			token.Attr = withAttribute(token.Attr, "href", follow(attribute(token.Attr, "href"), local))
			out.WriteString(token.String())
		case token.Data == "img":
			out.WriteString(image(token, local, inLink))
		case token.Data == "input" && token.Type != html.EndTagToken: // only ever the box of a task
			token.Attr = withAttribute(token.Attr, "type", "checkbox")
			token.Attr = withAttribute(token.Attr, "disabled", "disabled")
			token.Attr = withAttribute(token.Attr, "aria-label", "Done")
			out.WriteString(token.String())
		default:
			out.WriteString(token.String())
		}
	}
	return out.String()
}

// textEscapes leaves quotes alone, unlike html.EscapeString: they need no escape outside a tag.
var textEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func image(token html.Token, local Resolver, inLink bool) string {
	address := follow(attribute(token.Attr, "src"), local)
	label := textEscapes.Replace(cmp.Or(attribute(token.Attr, "alt"), address))
	switch {
	case address != "" && isLocal(address):
		token.Attr = withAttribute(token.Attr, "src", address)
		return token.String()
	case address == "" || inLink:
		return label
	}
	return `<a href="` + html.EscapeString(address) + `">` + label + "</a>"
}

func attribute(attributes []html.Attribute, name string) string {
	for _, a := range attributes {
		if a.Key == name {
			return strings.TrimSpace(a.Val)
		}
	}
	return ""
}

// withAttribute sets an attribute, or for an empty value removes it.
func withAttribute(attributes []html.Attribute, name, value string) []html.Attribute {
	named := func(a html.Attribute) bool { return a.Key == name }
	at := slices.IndexFunc(attributes, named)
	if at < 0 {
		at = len(attributes)
	}
	attributes = slices.DeleteFunc(attributes, named)
	if value == "" {
		return attributes
	}
	return slices.Insert(attributes, at, html.Attribute{Key: name, Val: value})
}
