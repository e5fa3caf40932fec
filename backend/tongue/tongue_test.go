package tongue_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"transom/backend/tongue"
)

var texts = map[string]string{
	"English":   "Round the total of the cart to whole cents before the tax is added, and keep the old behaviour for orders that were already paid.",
	"German":    "Runde die Summe des Warenkorbs auf ganze Cent, bevor die Steuer hinzukommt, und behalte das alte Verhalten für bereits bezahlte Bestellungen bei.",
	"Spanish":   "Redondea el total del carrito a céntimos antes de añadir el impuesto y conserva el comportamiento anterior para los pedidos que ya se han pagado.",
	"Russian":   "Округляй сумму в `cart.Total` до целых копеек перед добавлением налога и сохрани прежнее поведение checkout для уже оплаченных заказов.",
	"Chinese":   "在 backend/cart/total.go 里加税之前，把 shopping cart 的总额四舍五入到分，并且对已经付款的订单保持原来的行为。",
	"Japanese":  "税金加算前に買物籠の合計金額を四捨五入し、支払済注文の従来動作は維持する。",
	"Korean":    "세금을 더하기 전에 장바구니 합계를 반올림하고, 이미 결제된 주문에는 이전 동작을 유지하세요.",
	"Ukrainian": "Округлюй суму кошика до цілих копійок перед додаванням податку та збережи попередню поведінку для замовлень, які вже було сплачено.",
}

func named(t *testing.T, name string) tongue.Language {
	t.Helper()
	language, err := tongue.Named(name)
	if err != nil {
		t.Fatal(name, err)
	}
	return language
}

func TestALanguageSuitsOnlyItsOwnText(t *testing.T) {
	for wanted := range texts {
		for actual, text := range texts {
			if got := named(t, wanted).Suits(text); got != (wanted == actual) {
				t.Errorf("%s suits the %s text: %v", wanted, actual, got)
			}
		}
	}
}

func TestCodeQuotationsAndShortTextsAreNotJudged(t *testing.T) {
	english := texts["English"]
	for _, text := range []string{
		"", "Done.", "```\n" + english + "\n```", "```go\n" + english, "> " + english, `"` + english + `"`,
		strings.Repeat("backend/cart/total.go roundTotal MAX_ITEMS https://example.com/cart ", 5),
		texts["Russian"] + "\n```\n" + strings.Repeat(english, 5) + "\n```",
	} {
		if !named(t, "ru").Suits(text) {
			t.Errorf("%q was taken for another language", text)
		}
	}
}

func TestNoParagraphOfTheManualIsTakenForAnotherLanguage(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/[a-e]*.md")
	if len(pages) == 0 {
		t.Fatal("the manual is missing")
	}
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for paragraph := range strings.SplitSeq(string(text), "\n\n") {
			if !named(t, "en").Suits(paragraph) {
				t.Errorf("%s: %s", page, paragraph)
			}
		}
	}
}

func TestAShortMessageFixesOnlyTheScript(t *testing.T) {
	user := tongue.Of("виправ цю помилку")
	if !user.Suits(texts["Ukrainian"]) || !user.Suits(texts["Russian"]) || user.Suits(texts["English"]) {
		t.Errorf("a short Cyrillic message gave %+v", user)
	}
	if tongue.Of("fix it").Known() || tongue.Of("修复这个错误").String() != "Chinese" {
		t.Error("a few Latin letters tell nothing, and a few ideographs do")
	}
}

func TestTerseEnglishIsNotTakenForAnotherLanguage(t *testing.T) {
	notes := []string{
		"use tabs", "fix lint", "ok", "rerun tests pls", "bump deps", "no, revert", "add docker compose", "rename var", "continue",
		"refactor parser module", "optimise SQL queries", "remove debug logs", "commit", "implement pagination", "update readme", "lgtm",
	}
	for first := range notes {
		for last := first; last < len(notes); last++ {
			said := strings.Join(notes[first:last+1], "\n")
			if !named(t, "en").Matches(said) || !tongue.Of(said).Suits(texts["English"]) {
				t.Errorf("%q was taken for %s", said, tongue.Of(said))
			}
		}
	}
	if german := texts["German"] + texts["German"]; named(t, "en").Matches(german) || named(t, "en").Matches("修复这个错误") {
		t.Error("another language passed for English")
	}
}

func TestNamesAndCodes(t *testing.T) {
	for name, want := range map[string]string{"DE": "German", "pt-BR": "Portuguese", "zh_TW": "Chinese", "chinese": "Chinese"} {
		if got := named(t, name).String(); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	for _, name := range []string{"", "-", "Klingon"} {
		if _, err := tongue.Named(name); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}
