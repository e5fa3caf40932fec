package engine_test

import (
	"testing"

	"transom/backend/event"
)

const (
	inEnglish = "The total of the cart is now rounded to whole cents before the tax is added, and the tests of the checkout pass."
	inRussian = "Сумма корзины теперь округляется до целых копеек перед добавлением налога, и все тесты оформления заказа проходят."
)

func TestAReplyGoesBackOnceIfItIsNotInTheChosenLanguage(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil, say(inEnglish), say(inRussian), say(inEnglish), say(inEnglish))
	r.set("agent.userLanguage", "ru")
	equal(t, r.run("round it", event.StatusDone).Text, inRussian)
	contains(t, string(r.lastRequest().Raw), "Write for the user in Russian", "Write it again in Russian")

	equal(t, r.run("again", event.StatusDone).Text, inEnglish)
	equal(t, len(stored[event.ModelNoticed](r)), 1)
}

func TestAGuessedLanguageCostsNoRequestAndEnglishNoToken(t *testing.T) {
	t.Parallel()
	r := newRig(t, nil, say(inEnglish), say(inEnglish))
	r.run("round the total of the cart", event.StatusDone)
	lacks(t, string(r.lastRequest().Raw), "transom-language")
	equal(t, len(stored[event.ModelNoticed](r)), 0)

	r.run("округли сумму корзины до копеек", event.StatusDone)
	contains(t, r.lastMessage(), "Write for models in English")
	equal(t, stored[event.ModelNoticed](r)[0].Kind, event.NoticeLanguage)
}

func TestTextForModelsIsRefusedTwiceInAnotherLanguage(t *testing.T) {
	t.Parallel()
	propose := func(note string) args { return args{"text": inRussian, "rationale": note} }
	r := newRig(t, nil, do(use("rule_propose", propose("a"))), do(use("rule_propose", propose("b"))), do(use("rule_propose", propose("c"))), say("Готово."))
	r.run("запиши правило", event.StatusDone)
	results := stored[event.ToolResult](r)
	contains(t, results[1].Content, "text is for models, so it must be in English")
	equal(t, results[2].Outcome, event.OutcomeOK)
}
