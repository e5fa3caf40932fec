package address

import (
	"net/netip"
	"strings"
	"testing"
)

func TestAnAddressHasOneSpelling(t *testing.T) {
	for text, want := range map[string]string{
		"\tHTTPS://Go.Dev./Doc?q=a b#top\n": "https://go.dev/Doc?q=a%20b",
		"go.dev/x?next=http://a.example":    "https://go.dev/x?next=http://a.example",
		"localhost:03000":                   "http://localhost:3000",
		"http://пример.рф/путь":             "http://xn--e1afmkfd.xn--p1ai/%D0%BF%D1%83%D1%82%D1%8C",
		"http://１２７。0.0.1":                  "http://127.0.0.1",
		"http://[::ffff:10.0.0.1]:80":       "http://10.0.0.1:80",
		"http://[0:0::1]/":                  "http://[::1]/",
		"http://2130706433/":                "four decimal numbers",
		"http://0x7f.1/":                    "four decimal numbers",
		"http://0177.0.0.1/":                "four decimal numbers",
		"https://go.dev@other.example":      "user name",
		"file:///etc/hosts":                 "not an http",
		"javascript:alert(1)":               "not an http",
		"":                                  "not an http",
		"http://a..b/":                      "not a host's name",
		"a.b/" + strings.Repeat("x", 5_000): "over 4096 bytes",
	} {
		got, err := Parse(text)
		if err == nil && got.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestWhichAddressesArePrivate(t *testing.T) {
	for list, want := range map[string]bool{
		"127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.1.2.3 172.31.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255": true,
		":: ::1 ::10.0.0.1 ::ffff:10.0.0.1 fe80::1%eth0 fd00::1 fec0::1 64:ff9b::a00:1 2002:a00:1::1 2001::1":                  true,
		"203.0.113.7 172.32.0.1 100.128.0.1 2001:db8::1 64:ff9b::cb00:7107":                                                    false,
	} {
		for text := range strings.FieldsSeq(list) {
			if IsPrivate(netip.MustParseAddr(text)) != want {
				t.Errorf("%s: want %v", text, want)
			}
		}
	}
}
