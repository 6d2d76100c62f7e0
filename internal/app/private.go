package app

import "fmt"

// A Visibility is that of the repository from which a site goes to a public host.
type Visibility string

// The visibilities. With Unpublished, the site is not known to go anywhere, and nothing is checked.
const (
	Unpublished Visibility = ""
	Public      Visibility = "public"
	Private     Visibility = "private"
)

// checkPublic refuses to make public what looks private, until the owner allows it in the settings.
func (c *catalog) checkPublic(from Visibility, configFile string) error {
	if from == Unpublished || c.settings.PublishPrivate {
		return nil
	}
	remedy := "to publish it, set publish_private = true in " + configFile
	if from == Private {
		return fmt.Errorf("the repository is private, and the site would be public; %s", remedy)
	}
	for _, p := range c.settings.Packages {
		if p.Tarballs != "" {
			continue
		}
		registry, err := c.registry()
		if err != nil {
			return err
		}
		authenticates, err := registry.Authenticates(p.Name)
		if err != nil {
			return fmt.Errorf("%s: %w", p.Name, err)
		}
		if authenticates {
			return fmt.Errorf("%s is read with registry credentials, and the site would be public, with the package's source; %s", p.Name, remedy)
		}
	}
	return nil
}
