// Package address reads web addresses in one spelling, and tells the public internet from the user's own network.
package address

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/idna"
)

// MaxBytes is the length of the longest address.
const MaxBytes = 4096

// Parse takes an http or https address, or one with no scheme. Rules and requests both see the host as it comes out.
func Parse(text string) (*url.URL, error) {
	if text = strings.TrimSpace(text); len(text) > MaxBytes {
		return nil, fmt.Errorf("the address is over %d bytes", MaxBytes)
	}
	bare := !strings.Contains(strings.SplitN(text, "?", 2)[0], "://")
	if bare {
		text = "https://" + text
	}
	parsed, err := url.Parse(text)
	switch {
	case err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "":
		return nil, errors.New("that is not an http:// or https:// address")
	case parsed.User != nil:
		return nil, errors.New("an address may not hold a user name or a password")
	}
	host, err := Host(parsed.Hostname())
	if err != nil {
		return nil, err
	}
	if bare && LooksPrivate(host) {
		parsed.Scheme = "http"
	}
	parsed.Host = strings.TrimSuffix(net.JoinHostPort(host, strings.TrimLeft(parsed.Port(), "0")), ":")
	parsed.Fragment, parsed.RawFragment = "", ""
	parsed.RawQuery = strings.ReplaceAll(parsed.RawQuery, " ", "%20")
	return parsed, nil
}

var names = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false))

// Host returns a name in lower-case ASCII with no final dot, or an IP address in its usual form.
func Host(text string) (string, error) {
	if ip, err := netip.ParseAddr(text); err == nil {
		return ip.Unmap().String(), nil
	}
	host, err := names.ToASCII(text)
	host = strings.TrimSuffix(host, ".")
	if err != nil || host == "" || strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "" || slices.Contains(strings.Split(host, "."), "") {
		return "", fmt.Errorf("%q is not a host's name", text)
	}
	// Some resolvers read 2130706433 or 0x7f.1 as an IP address, and no domain ends in a number.
	last := host[strings.LastIndexByte(host, '.')+1:]
	if _, err := netip.ParseAddr(host); err != nil && (strings.Trim(last, "0123456789") == "" || strings.HasPrefix(last, "0x")) {
		return "", fmt.Errorf("write the IP address %q as four decimal numbers", text)
	}
	return host, nil
}

// Port is the one that a request goes to.
func Port(address *url.URL) string {
	return cmp.Or(address.Port(), map[string]string{"http": "80", "https": "443"}[address.Scheme])
}

// LooksPrivate reports whether a host is plainly not on the internet, without looking it up.
func LooksPrivate(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		return IsPrivate(ip)
	}
	return !strings.Contains(host, ".") || slices.ContainsFunc([]string{".localhost", ".local", ".internal", ".lan", ".home.arpa"}, func(ending string) bool {
		return strings.HasSuffix(host, ending)
	})
}

var (
	unrouted = prefixes("0.0.0.0/8", "100.64.0.0/10", "168.63.129.16/32", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4", "2001::/32")
	globalV6 = netip.MustParsePrefix("2000::/3")
	nat64    = netip.MustParsePrefix("64:ff9b::/96")
	sixTo4   = netip.MustParsePrefix("2002::/16")
)

func prefixes(texts ...string) (parsed []netip.Prefix) {
	for _, text := range texts {
		parsed = append(parsed, netip.MustParsePrefix(text))
	}
	return parsed
}

// IsPrivate covers loopback, private, link-local, shared and reserved addresses, also where IPv6 wraps them.
func IsPrivate(ip netip.Addr) bool {
	ip = ip.Unmap().WithZone("")
	switch bytes := ip.As16(); {
	case nat64.Contains(ip):
		ip = netip.AddrFrom4([4]byte(bytes[12:]))
	case sixTo4.Contains(ip):
		ip = netip.AddrFrom4([4]byte(bytes[2:6]))
	}
	return !ip.IsGlobalUnicast() || ip.IsPrivate() || ip.Is6() && !globalV6.Contains(ip) ||
		slices.ContainsFunc(unrouted, func(prefix netip.Prefix) bool { return prefix.Contains(ip) })
}
