package knowledge

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"transom/backend/workspace"
)

const (
	idPattern   = `^[a-z0-9][a-z0-9_-]*$`
	maxIDLength = 64
	// slugLength leaves room for a hash and a number.
	slugLength = 40
)

var (
	idForm = regexp.MustCompile(idPattern)
	// Windows has no files of these names.
	deviceName = regexp.MustCompile(`^(con|prn|aux|nul|com[0-9]|lpt[0-9])$`)

	latin = strings.NewReplacer(strings.Split("а,a,б,b,в,v,г,g,д,d,е,e,ё,e,ж,zh,з,z,и,i,й,y,к,k,л,l,м,m,н,n,о,o,п,p,р,r,с,s,т,t,у,u,ф,f,х,kh,ц,ts,ч,ch,ш,sh,щ,shch,"+
		"ъ,,ы,y,ь,,э,e,ю,yu,я,ya,є,ye,і,i,ї,yi,ґ,g,ß,ss,æ,ae,œ,oe,ø,o,ł,l,đ,d,ı,i,',,’,", ",")...)
)

// IsID reports whether text is safe as a file's name on any system, and in a branch's name.
func IsID(text string) bool {
	return len(text) <= maxIDLength && idForm.MatchString(text) && !deviceName.MatchString(text)
}

// Branch is the git branch of a task.
func Branch(task string) string { return "task/" + task }

// Slug makes an id of a title. Where letters have no Latin form a hash stands for them, after kind if nothing else is left.
func Slug(title, kind string) string {
	title = norm.NFC.String(strings.TrimSpace(title))
	lost := false
	words := strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case r >= 'a' && r <= 'z' || r >= '0' && r <= '9':
			return r
		case unicode.IsMark(r):
			return -1
		}
		lost = lost || unicode.IsLetter(r)
		return ' '
	}, norm.NFKD.String(latin.Replace(strings.ToLower(title)))))
	slug := strings.Join(words, "-")
	if len(slug) > slugLength {
		end := strings.LastIndex(slug[:slugLength+1], "-")
		if end < 0 {
			end = slugLength
		}
		slug = slug[:end]
	}
	if slug == "" {
		slug, lost = kind, true
	}
	if lost || !IsID(slug) {
		slug += "-" + workspace.Version([]byte(title))[:6]
	}
	return slug
}

// vacant numbers an id until it is free.
func vacant(wanted string, taken func(id string) bool) string {
	id := wanted
	for number := 2; taken(id); number++ {
		id = wanted + "-" + strconv.Itoa(number)
	}
	return id
}
