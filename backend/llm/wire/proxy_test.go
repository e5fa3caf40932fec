package wire

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
)

func TestWhichProxyIsUsed(t *testing.T) {
	const near, far = "http://localhost:11434/v1", "https://models.example/v1"
	for _, test := range []struct{ proxy, server, want string }{
		{" “Proxy.example:3128”\n", far, "http://proxy.example:3128"},
		{"HTTPS://proxy.example", far, "https://proxy.example"},
		{"socks5h://localhost:1080", near, "socks5h://localhost:1080"},
		{"proxy.example:3128", near, "direct"},
		{"none", far, "direct"},
		{"", near, "direct"},
	} {
		proxy, err := ParseProxy(test.proxy)
		server, _ := url.Parse(test.server)
		got := "direct"
		if choose := transportFor(proxy, server).(*http.Transport).Proxy; choose != nil {
			address, _ := choose(&http.Request{URL: server})
			got = fmt.Sprint(address)
		}
		if err != nil || got != test.want {
			t.Errorf("%q for %s gave %s, %v", test.proxy, test.server, got, err)
		}
	}
}
