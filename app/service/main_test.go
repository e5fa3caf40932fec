package service

import (
	"testing"

	"transom/test/testenv"
)

func TestMain(m *testing.M) { testenv.RunWithoutUserHome(m) }
