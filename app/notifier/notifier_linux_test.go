package notifier

import (
	"testing"

	"transom/test/testbus"
)

func startBus(t *testing.T) *testbus.Bus {
	bus := testbus.Start(t)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", bus.Address)
	return bus
}

func expectShown(t *testing.T, n *Notifier, server *testbus.Notifications, want string) {
	t.Helper()
	done := make(chan struct{})
	n.later(func() { close(done) })
	<-done
	if got := server.Shown(); got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func TestATopicHasOneNotification(t *testing.T) {
	server, n := startBus(t).ServeNotifications("actions"), new(Notifier)
	clicked := make(chan string)
	show := func(topic, title string) {
		n.Show(Note{Topic: topic, Title: title, Body: topic, Action: "Show", Clicked: func() { clicked <- title }})
	}
	show("a", "asks")
	show("b", "fails")
	show("c", "waits")
	show("a", "done")
	n.Withdraw("c")
	expectShown(t, n, server, "done | a\nfails | b")

	server.Click("done")
	if title := <-clicked; title != "done" {
		t.Fatalf("the click went to %q", title)
	}
	n.Close()
	expectShown(t, n, server, "")
}

func TestTextStaysTextOnAnyServer(t *testing.T) {
	bus, n := startBus(t), new(Notifier)
	note := Note{Title: "a < b", Body: "<b>x</b> && y"}
	n.Show(note) // with no server, it is only logged

	for capability, want := range map[string]string{
		"body-markup": "a < b | &lt;b&gt;x&lt;/b&gt; &amp;&amp; y",
		"body":        "a < b | <b>x</b> && y",
	} {
		n.Close()
		server := bus.ServeNotifications(capability)
		n.Show(note)
		expectShown(t, n, server, want)
		server.Stop()
	}
}
