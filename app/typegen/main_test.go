package main

import (
	"os"
	"testing"
)

func TestThePageHasCurrentTypes(t *testing.T) {
	committed, err := os.ReadFile("../../frontend/src/lib/backend/generated.ts")
	if err != nil {
		t.Fatal(err)
	}
	if string(committed) != declarations("../..") {
		t.Fatal("generated.ts is out of date; run `make generate`")
	}
}
