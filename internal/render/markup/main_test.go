package markup_test

import (
	"testing"

	"sdklog/internal/testkit/seedtest"
)

func TestMain(m *testing.M) { seedtest.Main(m) }
