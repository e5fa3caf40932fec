package trash

import (
	"errors"
	"os/exec"
	"strings"
)

// script asks Foundation and not the Finder, which would need the user's leave to be automated.
const script = `use framework "Foundation"
on run {origin}
	set address to current application's NSURL's fileURLWithPath:origin
	set {moved, resulting, failure} to current application's NSFileManager's defaultManager()'s trashItemAtURL:address resultingItemURL:(reference) |error|:(reference)
	if moved as boolean then return (resulting's |path|()) as text
	if (failure's code()) as integer is 3328 then return "unsupported"
	return (failure's localizedDescription()) as text
end run`

func put(abs string) (Item, error) {
	output, err := exec.Command("/usr/bin/osascript", "-e", script, abs).Output()
	switch answer := strings.TrimSuffix(string(output), "\n"); {
	case err != nil, answer == "unsupported":
		return Item{}, ErrUnavailable
	case strings.HasPrefix(answer, "/"):
		return Item{Origin: abs, place: answer}, nil
	default:
		return Item{}, errors.New(answer)
	}
}
