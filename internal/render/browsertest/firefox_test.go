package browsertest

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// firefoxSettings keep it from reaching out, and let a window have the focus without a screen.
const firefoxSettings = `
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("focusmanager.testmode", true);
user_pref("dom.ipc.processPrelaunch.enabled", false);
`

// firefox returns the connection to the one Firefox, which starts on first use.
var firefox = sync.OnceValues(func() (*bidi, error) {
	address, err := launchFirefox()
	if err != nil {
		return nil, err
	}
	c, err := dialBidi(address + "/session")
	if err != nil {
		return nil, err
	}
	if err := c.send("session.new", object{"capabilities": object{}}, nil); err != nil {
		return nil, err
	}
	events := []string{"log.entryAdded", "browsingContext.userPromptOpened", "network.beforeRequestSent"}
	return c, c.send("session.subscribe", object{"events": events}, nil)
})

// launchFirefox returns the address at which it listens.
func launchFirefox() (string, error) {
	program, err := findProgram("SDKLOG_FIREFOX", "firefox-esr", "firefox")
	if err != nil {
		return "", err
	}
	profile, err := os.MkdirTemp(scratch, "firefox")
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o644); err != nil {
		return "", err
	}
	cmd := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	cmd.Env = append(os.Environ(), "HOME="+profile)
	stderr, err := cmd.StderrPipe()
	if err != nil {
		return "", err
	}
	if err := cmd.Start(); err != nil {
		return "", err
	}
	atExit(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait() // it only says that it was killed
	})

	var said strings.Builder
	lines := bufio.NewScanner(io.TeeReader(stderr, &said))
	for lines.Scan() {
		if address, found := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); found {
			go func() { _, _ = io.Copy(io.Discard, stderr) }()
			return address, nil
		}
	}
	return "", fmt.Errorf("%s did not start:\n%s", program, &said)
}

// firefoxTurn lets one test at a time use Firefox, as its windows share the keyboard.
var firefoxTurn sync.Mutex

type firefoxTab struct {
	*bidi
	context string
}

// newFirefoxTab is newTab for Firefox.
func newFirefoxTab(t testing.TB, root string) *tab {
	c, err := firefox()
	require(t, err)
	firefoxTurn.Lock()
	t.Cleanup(firefoxTurn.Unlock)

	b := blankTab(t, root)
	var opened struct{ UserContext, Context string }
	b.check(c.send("browser.createUserContext", object{}, &opened))
	storage := object{"userContext": opened.UserContext}
	t.Cleanup(func() { b.check(c.send("browser.removeUserContext", storage, nil)) })
	b.check(c.send("browsingContext.create", object{"type": "tab", "userContext": opened.UserContext}, &opened))
	viewport := object{"width": 1200, "height": 800}
	b.check(c.send("browsingContext.setViewport", object{"context": opened.Context, "viewport": viewport}, nil))
	c.listen(b.watchFirefox)
	b.driver = firefoxTab{c, opened.Context}
	return b
}

func (b *tab) watchFirefox(event bidiMessage) {
	if event.Method == "network.beforeRequestSent" {
		b.noteRequest(event.Params.Request.URL)
	} else {
		b.noteFault(event.Method + " " + event.Params.Text)
	}
}

func (f firefoxTab) navigate(address string) error {
	return f.send("browsingContext.navigate", object{"context": f.context, "url": address, "wait": "complete"}, nil)
}

func (f firefoxTab) valueOf(script string) (remoteValue, error) {
	var answer struct {
		Type             string
		Result           remoteValue
		ExceptionDetails struct{ Text string }
	}
	params := object{"expression": script, "target": object{"context": f.context}, "awaitPromise": true}
	err := f.send("script.evaluate", params, &answer)
	if answer.Type == "exception" {
		err = errors.New(answer.ExceptionDetails.Text)
	}
	return answer.Result, err
}

func (f firefoxTab) evaluate(script string) ([]byte, error) {
	value, err := f.valueOf(script)
	if err != nil {
		return nil, err
	}
	return json.Marshal(value.plain())
}

// act performs actions with a device: "pointer" or "key".
func (f firefoxTab) act(device string, actions ...object) error {
	source := object{"type": device, "id": device, "actions": actions}
	return f.send("input.performActions", object{"context": f.context, "actions": []object{source}}, nil)
}

func (f firefoxTab) moveMouse(x, y float64) error {
	return f.act("pointer", object{"type": "pointerMove", "x": x, "y": y})
}

func (f firefoxTab) clickMouse(x, y float64) error {
	return f.act("pointer",
		object{"type": "pointerMove", "x": x, "y": y},
		object{"type": "pointerDown", "button": 0},
		object{"type": "pointerUp", "button": 0})
}

// webDriverKeys spells keys as WebDriver does.
var webDriverKeys = strings.NewReplacer(
	enter, "\ue006", escape, "\ue00c", backspace, "\ue003", arrowUp, "\ue013", arrowDown, "\ue015")

func (f firefoxTab) press(keys string) error {
	var actions []object
	for _, key := range webDriverKeys.Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	return f.act("key", actions...)
}

func (f firefoxTab) upload(selector, file string) error {
	input, err := f.valueOf(fmt.Sprintf("document.querySelector(%q)", selector))
	if err != nil {
		return err
	}
	element := object{"sharedId": input.SharedID}
	return f.send("input.setFiles", object{"context": f.context, "element": element, "files": []string{file}}, nil)
}
