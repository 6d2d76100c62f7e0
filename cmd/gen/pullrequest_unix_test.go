//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// standInGH keeps a pull request's comments in comments.json. With READ_ONLY set it refuses to
// write, as GitHub does for a fork.
const standInGH = `#!/bin/bash
set -eu
[ "$1" = api ]
method=GET
while shift && [ $# -gt 0 ]; do
  case $1 in
    --method) method=$2; shift ;;
    --jq) filter=$2; shift ;;
    --raw-field) body=${2#body=}; shift ;;
    --silent | --paginate) ;;
    *) path=$1 ;;
  esac
done
case "$method $path ${READ_ONLY-}" in
  "GET repos/acme/site/issues/7/comments "*) exec jq -r "$filter" "$COMMENTS" ;;
  "POST repos/acme/site/issues/7/comments ") edit='. + [{id: (length + 1), user: {type: "Bot"}, body: $body}]' ;;
  "PATCH repos/acme/site/issues/comments/"*" ") edit="(.[] | select(.id == ${path##*/})).body = \$body" ;;
  *) echo "gh: HTTP 403" >&2; exit 1 ;;
esac
edited=$(jq --arg body "$body" "$edit" "$COMMENTS")
printf '%s' "$edited" > "$COMMENTS"
`

// A pullRequest is a project on a branch, whose base locks 1.0.0 and sets the property size.
type pullRequest struct {
	*project
	runner string // a folder outside the repository
	step   string
}

const widgetPackage = "@pulumi/acme"

func newPullRequest(t *testing.T) *pullRequest {
	for _, tool := range []string{"bash", "git", "jq"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("this test needs %s", tool)
		}
	}
	pr := &pullRequest{project: newProject(t), runner: t.TempDir(), step: documentedStep(t)}
	for version, widget := range map[string]string{"1.0.0": "size,old", "2.0.0": "size", "3.0.0": "other"} {
		pr.Publish(widgetPackage, version, sdkOf([]string{"shop.Widget:" + widget}).Files(widgetPackage, version))
	}
	// Somebody quotes the report, and another bot has its own comment.
	others := `[{"id": 1, "user": {"type": "User"}, "body": "<!-- sdklog --> quoted"}, {"id": 2, "user": {"type": "Bot"}, "body": "preview"}]`
	check(t, os.WriteFile(filepath.Join(pr.runner, "comments.json"), []byte(others), 0o666))
	check(t, os.WriteFile(filepath.Join(pr.runner, "gh"), []byte(standInGH), 0o777))
	pr.env = append(pr.env,
		"PATH="+strings.Join([]string{pr.runner, filepath.Dir(genPath(t)), os.Getenv("PATH")}, ":"),
		"COMMENTS="+filepath.Join(pr.runner, "comments.json"), "GITHUB_STEP_SUMMARY="+filepath.Join(pr.runner, "summary.md"),
		"GITHUB_BASE_REF=main", "GITHUB_REPOSITORY=acme/site", "PR=7")
	pr.write(".gitignore", "home/\n")
	pr.git("init")
	return pr
}

// documentedStep returns the shell of the last step of the workflow in the docs.
func documentedStep(t *testing.T) string {
	doc, err := os.ReadFile("../../docs/pull-requests.md")
	check(t, err)
	_, block, _ := strings.Cut(string(doc), "```yaml\n")
	block, _, _ = strings.Cut(block, "```")
	var workflow struct {
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	check(t, yaml.Unmarshal([]byte(block), &workflow))
	steps := workflow.Jobs["check"].Steps
	return steps[len(steps)-1].Run
}

func (pr *pullRequest) git(args ...string) {
	pr.command("git", append([]string{"-c", "user.name=A", "-c", "user.email=a@example.com"}, args...)...).start().exits(0)
}

func (pr *pullRequest) commit() {
	pr.git("add", ".")
	pr.git("commit", "--allow-empty", "--message=Change")
}

// branch makes what there is so far the base of the pull request.
func (pr *pullRequest) branch() {
	pr.commit()
	pr.git("update-ref", "refs/remotes/origin/main", "HEAD")
}

func (pr *pullRequest) lock(version string) {
	pr.write("package.json", fmt.Sprintf(`{"dependencies": {%q: "*"}}`, widgetPackage))
	pr.write("package-lock.json", fmt.Sprintf(`{"packages": {"node_modules/%s": {"version": %q}}}`, widgetPackage, version))
	pr.write("index.ts", fmt.Sprintf("import * as acme from %q;\nnew acme.shop.Widget(\"w\", { size: \"big\" });\n", widgetPackage))
}

// push runs the step as a runner does. It returns the summary, and the bodies of the step's own comments.
func (pr *pullRequest) push(status int, inLog ...string) (summary string, comments []string) {
	pr.Helper()
	pr.commit()
	check(pr, os.WriteFile(filepath.Join(pr.runner, "summary.md"), nil, 0o666))
	pr.command("bash", "-e", "-c", pr.step).start().exits(status, inLog...)

	files, err := readTree(pr.runner)
	check(pr, err)
	var all []struct{ Body string }
	check(pr, json.Unmarshal([]byte(files["comments.json"]), &all))
	if !strings.HasSuffix(all[0].Body, "quoted") || all[1].Body != "preview" {
		pr.Errorf("the comments of others became %v", all[:2])
	}
	for _, comment := range all[2:] {
		comments = append(comments, comment.Body)
	}
	return files["summary.md"], comments
}

func TestThePullRequestStepKeepsOneComment(t *testing.T) {
	pr := newPullRequest(t)
	pr.lock("1.0.0")
	pr.branch()
	if _, comments := pr.push(0); comments != nil {
		t.Errorf("no upgrade gave the comments %q", comments)
	}
	expect := func(status int, text string, inLog ...string) {
		t.Helper()
		summary, comments := pr.push(status, inLog...)
		if !strings.Contains(summary, text) || len(comments) != 1 || !strings.Contains(comments[0], text) {
			t.Errorf("want %q in the summary and in one comment, got\n%s\n%q", text, summary, comments)
		}
	}
	pr.lock("3.0.0")
	expect(1, "index.ts:2", "::error file=index.ts,line=2")
	pr.lock("2.0.0")
	expect(0, "2.0.0")
	pr.write("package-lock.json", "<<<<<<< HEAD")
	expect(2, "could not be checked", "package-lock.json")
}

func TestThePullRequestStepFromAFork(t *testing.T) {
	pr := newPullRequest(t)
	pr.env = append(pr.env, "READ_ONLY=yes")
	pr.lock("1.0.0")
	pr.branch()
	for version, status := range map[string]int{"2.0.0": 0, "3.0.0": 1} {
		pr.lock(version)
		if summary, _ := pr.push(status, "::notice::"); !strings.Contains(summary, version) {
			t.Errorf("the summary of %s is\n%s", version, summary)
		}
	}
}

func TestThePullRequestStepWithANewPackage(t *testing.T) {
	pr := newPullRequest(t)
	pr.branch()
	pr.lock("3.0.0")
	if _, comments := pr.push(0); comments != nil {
		t.Errorf("a new package gave the comments %q", comments)
	}
}
