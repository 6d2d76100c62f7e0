package cdk_test

import (
	"testing"

	"sdklog/internal/testkit/changetest"
)

func TestChanges(t *testing.T) { changetest.Run(t) }
