package llm

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"time"

	"transom/backend/event"
)

func retryable(code event.ProblemCode, after time.Duration) error {
	return fmt.Errorf("step 1: %w", &Error{Problem: event.Problem{Code: code}, Retryable: true, RetryAfter: after})
}

func TestDefaultBackoff(t *testing.T) {
	for name, test := range map[string]struct {
		err         error
		retries     int
		least, most time.Duration
	}{
		"server":        {retryable(event.ProblemServer, 0), 5, 23 * time.Second, 31 * time.Second},
		"unreachable":   {retryable(event.ProblemUnreachable, 0), 2, 500 * time.Millisecond, 750 * time.Millisecond},
		"asked to wait": {retryable(event.ProblemRateLimit, time.Minute), 5, 5 * time.Minute, 5*time.Minute + 8*time.Second},
		"wait too long": {retryable(event.ProblemRateLimit, MaxRetryAfter+1), 0, 0, 0},
		"not retryable": {&Error{}, 0, 0, 0},
		"cancelled":     {context.Canceled, 0, 0, 0},
	} {
		var total time.Duration
		retries := 0
		for {
			delay, retry := DefaultBackoff.Next(retries+1, test.err)
			if !retry {
				break
			}
			retries, total = retries+1, total+delay
		}
		if retries != test.retries || total < test.least || total > test.most || DefaultBackoff.Attempts(test.err) != retries+1 {
			t.Errorf("%s: %d retries in %s", name, retries, total)
		}
	}
}

func TestDelaysAreJitteredAndCapped(t *testing.T) {
	backoff := Backoff{Base: time.Second, Max: time.Minute, MaxAttempts: 1000}
	seen := map[time.Duration]bool{}
	for attempt := 10; attempt < 200; attempt++ {
		delay, _ := backoff.Next(attempt, retryable(event.ProblemStream, 0))
		if delay < 45*time.Second || delay > time.Minute {
			t.Fatalf("attempt %d waits %s", attempt, delay)
		}
		seen[delay] = true
	}
	if len(seen) == 1 {
		t.Error("every delay is the same")
	}
}

func TestRetryAfter(t *testing.T) {
	now := time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	at := func(offset time.Duration) []string { return []string{now.Add(offset).Format(http.TimeFormat)} }
	for _, test := range []struct {
		header http.Header
		want   time.Duration
	}{
		{nil, 0},
		{http.Header{"Retry-After": {"1.5"}}, 1500 * time.Millisecond},
		{http.Header{"Retry-After": {"1"}, "Retry-After-Ms": {"250"}}, 250 * time.Millisecond},
		{http.Header{"Retry-After": at(time.Minute)}, time.Minute},
		{http.Header{"Retry-After": at(-time.Minute)}, 0},
		{http.Header{"Retry-After": at(time.Hour + time.Second), "Date": at(time.Hour)}, time.Second},
		{http.Header{"Retry-After": {"-3"}, "Retry-After-Ms": {"NaN"}}, 0},
		{http.Header{"Retry-After": {"1e300"}}, 365 * 24 * time.Hour},
	} {
		if got := RetryAfter(test.header, now); got != test.want {
			t.Errorf("%v gave %s, want %s", test.header, got, test.want)
		}
	}
}
