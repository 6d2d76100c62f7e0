package main

import (
	"net/http"
	"strings"

	"sdklog/internal/testkit/npmtest"
	"sdklog/internal/testkit/sdktest"
)

// sdkOf makes an SDK of subjects such as "shop.Widget:size,color!,shape~", where ! marks a required
// property and ~ a deprecated one. A name such as shop.getWidget is a function.
func sdkOf(subjects []string) (sdk sdktest.SDK) {
	for _, text := range subjects {
		name, props, _ := strings.Cut(text, ":")
		subject := sdktest.Subject{Name: name}
		for prop := range strings.FieldsFuncSeq(props, func(r rune) bool { return r == ',' }) {
			p := sdktest.Prop{Name: strings.TrimRight(prop, "!~"), Required: strings.Contains(prop, "!")}
			if strings.Contains(prop, "~") {
				p.Deprecated = "It will go."
			}
			subject.Props = append(subject.Props, p)
		}
		if strings.Contains(name, ".get") {
			sdk.Functions = append(sdk.Functions, subject)
		} else {
			sdk.Resources = append(sdk.Resources, subject)
		}
	}
	return sdk
}

// tarballOf packs an SDK, or without subjects a package that is none.
func tarballOf(name, version string, subjects []string) []byte {
	files := sdkOf(subjects).Files(name, version)
	if len(subjects) == 0 {
		files = map[string]string{"package.json": files["package.json"], "index.js": "// " + version + "\n"}
	}
	return npmtest.Pack(files)
}

// refuse makes the registry answer one path with a status.
func refuse(r *npmtest.Registry, path string, status int) (undo func()) {
	return r.Wrap(func(w http.ResponseWriter, req *http.Request, next http.Handler) {
		if req.URL.Path == path {
			w.WriteHeader(status)
		} else {
			next.ServeHTTP(w, req)
		}
	})
}
