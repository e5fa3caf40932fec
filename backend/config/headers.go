package config

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"transom/backend/event"
	"transom/backend/secret"
)

const (
	headersKey = "llm.headers"
	noProxy    = "none"
)

var (
	headerToken = regexp.MustCompile("^[\\w!#$%&'*+.^`|~-]+$")
	variable    = regexp.MustCompile(`\$\{(\w+)\}`)
)

func headerName(header string) string {
	name, _, _ := strings.Cut(header, ":")
	return http.CanonicalHeaderKey(strings.TrimSpace(name))
}

func headerValue(header string) string {
	_, value, _ := strings.Cut(header, ":")
	return strings.TrimSpace(value)
}

func checkHeader(header string) error {
	name, value := headerName(header), headerValue(header)
	switch {
	case !headerToken.MatchString(name) || value == "":
		return errors.New("Write it as Name: value, such as X-Team: search.")
	case len(header) > maxValueBytes || strings.ContainsFunc(value, unicode.IsControl):
		return fmt.Errorf("A header takes one line of at most %d bytes.", maxValueBytes)
	case strings.Contains(variable.ReplaceAllString(value, ""), "${"):
		return errors.New("Write a variable as ${NAME}, with letters, digits and _ in its name.")
	case slices.Contains([]string{"Host", "Connection", "Content-Length", "Content-Type", "Transfer-Encoding", "Accept-Encoding"}, name):
		return fmt.Errorf("Transom sets %s itself.", name)
	}
	return nil
}

func lastOfEachHeader(headers []string) (kept []string) {
	for _, header := range headers {
		kept = append(slices.DeleteFunc(kept, func(earlier string) bool { return headerName(earlier) == headerName(header) }), header)
	}
	return kept
}

// maskHeader shows a value only if it does no more than name a variable.
func maskHeader(header string) string {
	if rest := strings.TrimSpace(variable.ReplaceAllString(headerValue(header), "")); (rest == "" || rest == "Bearer") && strings.Contains(header, "${") {
		return header
	}
	return headerName(header) + ": " + maskedSecret
}

func looksSecret(header string) bool {
	name := strings.ToLower(headerName(header))
	return slices.ContainsFunc([]string{"auth", "key", "token", "secret", "pass", "cookie", "signature", "credential", "jwt"},
		func(word string) bool { return strings.Contains(name, word) })
}

// expand fills in a header's variables, and names the first that is not set.
func (c *Config) expand(header string) (value, missing string) {
	value = variable.ReplaceAllStringFunc(headerValue(header), func(reference string) string {
		name := reference[len("${") : len(reference)-1]
		content := strings.TrimSpace(c.getenv(name))
		if missing == "" && (content == "" || strings.ContainsFunc(content, unicode.IsControl)) {
			missing = name
		}
		return content
	})
	if looksSecret(header) && missing == "" {
		secret.Learn(value)
	}
	return value, missing
}

func (c *Config) httpHeader(headers []string) (header http.Header, err error) {
	if len(headers) == 0 {
		return nil, nil
	}
	header = http.Header{}
	for _, line := range lastOfEachHeader(headers) {
		value, missing := c.expand(line)
		if missing != "" {
			return nil, &event.Problem{
				Code:   event.ProblemSetup,
				Cause:  fmt.Sprintf("The header %s needs the variable %s, which is not set to one line of text.", headerName(line), missing),
				Remedy: "Set it before you start Transom, or change llm.headers.",
			}
		}
		header.Set(headerName(line), value)
	}
	return header, nil
}

func (v *Values) headers() (headers []string) {
	for _, item := range v.Items(Headers.Definition) {
		headers = append(headers, item.Value)
	}
	return lastOfEachHeader(headers)
}

func (v *Values) headersSignIn() bool { return slices.ContainsFunc(v.headers(), looksSecret) }

// guardConnection makes the secrets in headers and proxies known, and holds the user's headers back from an address that they did not approve.
func (v *Values) guardConnection() {
	headers := v.stacks[Headers.Key]
	for i, layer := range headers[1:] {
		for _, header := range storedItems(layer.Value) {
			v.config.expand(header)
		}
		headers[i+1].Unused = layer.Unused || layer.Source != ProjectFileName && !v.addressApproved()
	}
	for _, proxy := range v.stacks[Proxy.Key][1:] {
		learnProxy(proxy.Value)
	}
}

func learnProxy(proxy string) {
	if address, err := url.Parse(proxy); err == nil {
		password, _ := address.User.Password()
		secret.Learn(password)
	}
}

func tidyProxy(text string) (string, error) {
	if text == "" || strings.EqualFold(text, noProxy) {
		return strings.ToLower(text), nil
	}
	whole := text
	if !strings.Contains(text, "://") {
		whole = "http://" + text
	}
	address, err := url.Parse(whole)
	if err != nil || address.Hostname() == "" || !strings.ContainsAny(text, ".:") || strings.Trim(address.Path, "/") != "" ||
		!slices.Contains([]string{"http", "https", "socks5", "socks5h"}, address.Scheme) {
		return "", errors.New("Give an address such as http://proxy.example:3128 or socks5://localhost:1080, or none.")
	}
	return (&url.URL{Scheme: address.Scheme, User: address.User, Host: address.Host}).String(), nil
}

// maskProxy writes the password as xxxxx, which leaves a valid address.
func maskProxy(proxy string) string {
	tidied, err := tidyProxy(proxy)
	if address, _ := url.Parse(tidied); err == nil {
		return address.Redacted()
	}
	return maskedSecret
}
