package llm

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"transom/backend/event"
)

// MaxRetryAfter is the longest wait that a provider may ask for and still be retried.
const MaxRetryAfter = 5 * time.Minute

// A server that is not there seldom appears in seconds, and the user is waiting to hear it.
const (
	unreachableAttempts = 3
	unreachableSpeedUp  = 4
)

// Backoff doubles the delay from Base up to Max. MaxAttempts counts the first attempt too.
type Backoff struct {
	Base, Max   time.Duration
	MaxAttempts int
}

// DefaultBackoff gives up after about half a minute.
var DefaultBackoff = Backoff{Base: time.Second, Max: 16 * time.Second, MaxAttempts: 6}

// Attempts is the number of attempts that a failure like err gets in all.
func (b Backoff) Attempts(err error) int {
	failure, ok := errors.AsType[*Error](err)
	switch {
	case !ok || !failure.Retryable || failure.RetryAfter > MaxRetryAfter:
		return 1
	case failure.Code == event.ProblemUnreachable:
		return min(b.MaxAttempts, unreachableAttempts)
	}
	return b.MaxAttempts
}

// Next says whether to try again after a failed attempt, counted from 1, and after what delay.
func (b Backoff) Next(attempt int, err error) (delay time.Duration, retry bool) {
	failure, ok := errors.AsType[*Error](err)
	if !ok || attempt >= b.Attempts(err) {
		return 0, false
	}
	delay = b.Base
	for i := 1; i < attempt && delay < b.Max; i++ {
		delay *= 2
	}
	delay = min(delay, b.Max)
	if failure.Code == event.ProblemUnreachable {
		delay /= unreachableSpeedUp
	}
	jitter := rand.N(delay/4 + 1)
	return max(delay-jitter, failure.RetryAfter+jitter), true
}

// RetryAfter reads the wait that a response asks for, or 0.
func RetryAfter(header http.Header, now time.Time) time.Duration {
	if wait := parseWait(header.Get("Retry-After-Ms"), time.Millisecond); wait > 0 {
		return wait
	}
	until, err := http.ParseTime(header.Get("Retry-After"))
	if err != nil {
		return parseWait(header.Get("Retry-After"), time.Second)
	}
	if serverNow, err := http.ParseTime(header.Get("Date")); err == nil {
		now = serverNow // this machine's clock may be wrong
	}
	return max(until.Sub(now), 0)
}

func parseWait(text string, unit time.Duration) time.Duration {
	const year = 365 * 24 * time.Hour
	if count, err := strconv.ParseFloat(text, 64); err == nil && count > 0 {
		return time.Duration(min(count*float64(unit), float64(year)))
	}
	return 0
}
