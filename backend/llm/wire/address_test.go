package wire

import "testing"

func TestAddressesAsPasted(t *testing.T) {
	for pasted, want := range map[string]string{
		"\uFEFF “https://Host.example/v1/”\r\n":      "https://host.example/v1",
		"https://host.example/v1//chat/completions/": "https://host.example/v1",
		"host.example/v1/models#top":                 "https://host.example/v1",
		"host.example/v1/responses":                  "https://host.example/v1",
		"host.example/v1/messages":                   "https://host.example/v1",
		"localhost:11434/v1":                         "http://localhost:11434/v1",
		"192.168.1.5:8080":                           "http://192.168.1.5:8080",
	} {
		if got, err := ParseAddress(pasted); err != nil || got.String() != want {
			t.Errorf("%q gave %s, %v", pasted, got, err)
		}
	}
}
