package permission

import (
	"slices"
	"strings"
)

// option is a letter, or a long option with its dashes.
type option struct {
	name  string
	value word
}

type options []option

// valuedOptions are the long options of known programs whose value may be the next word.
var valuedOptions = strings.Fields(`--signal --kill-after --adjustment --user --group --chdir --unset --split-string --prompt --max-args --max-procs
	--delimiter --arg-file --output --format --target-directory --expression --regexp --file --glob --iglob --include --exclude --exclude-dir
	--type --reference --rcfile --init-file --interval`)

// splitOptions divides arguments as getopt does. Valued are the letters that take
// a value. With leading, the options end at the first operand.
func splitOptions(arguments []word, valued string, leading bool) (found options, operands []word) {
	for i := 0; i < len(arguments); i++ {
		argument := arguments[i]
		part := func(text string) word { return word{text: text, certainty: argument.certainty} }
		next := func() word {
			if i++; i < len(arguments) {
				return arguments[i]
			}
			return word{}
		}
		switch {
		case argument.text == "--":
			return found, append(operands, arguments[i+1:]...)
		case !argument.isFlag() && leading:
			return found, arguments[i:]
		case !argument.isFlag():
			operands = append(operands, argument)
		case strings.HasPrefix(argument.text, "--"):
			name, value, joined := strings.Cut(argument.text, "=")
			if found = append(found, option{name, part(value)}); !joined && slices.Contains(valuedOptions, name) {
				found[len(found)-1].value = next()
			}
		default:
			for letters := argument.text[1:]; letters != ""; {
				letter := option{name: letters[:1]}
				switch letters = letters[1:]; {
				case !strings.Contains(valued, letter.name):
				case letters == "":
					letter.value = next()
				default:
					letter.value, letters = part(letters), ""
				}
				found = append(found, letter)
			}
		}
	}
	return found, operands
}

func (o options) has(names ...string) bool {
	return slices.ContainsFunc(o, func(each option) bool { return slices.Contains(names, each.name) })
}

func (o options) values(names ...string) (values []word) {
	for _, each := range o {
		if slices.Contains(names, each.name) {
			values = append(values, each.value)
		}
	}
	return values
}

// value is that of the first of these options, or empty.
func (o options) value(names ...string) word { return append(o.values(names...), word{})[0] }

// among reports whether every option is one of the letters, or of the long ones. One that ends in "=" must have a value.
func (o options) among(letters string, long []string) bool {
	return !slices.ContainsFunc(o, func(each option) bool {
		name, isLong := strings.CutPrefix(each.name, "--")
		if !isLong {
			return !strings.Contains(letters, name)
		}
		return !slices.Contains(long, name) && (each.value.text == "" || !slices.Contains(long, name+"="))
	})
}
