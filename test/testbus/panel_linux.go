package testbus

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/prop"
)

const (
	watcher     = "org.kde.StatusNotifierWatcher"
	watcherPath = "/StatusNotifierWatcher"
	item        = "org.kde.StatusNotifierItem"
	menu        = "com.canonical.dbusmenu"
)

// Panel is a system tray with room for one icon.
type Panel struct {
	bus  *Bus
	conn *dbus.Conn
	item atomic.Value // a dbus.BusObject
	// Registered counts the icons that have asked for a place.
	Registered atomic.Int32
}

// Icon is what the panel shows. Pixels are RGBA, and Menu has a line for each entry.
type Icon struct{ Tooltip, Menu, Pixels string }

type entry struct {
	ID         int32
	Properties map[string]dbus.Variant
	Children   []dbus.Variant
}

func (e entry) label() string {
	label, _ := e.Properties["label"].Value().(string)
	return strings.TrimSpace(label)
}

// ServePanel starts a StatusNotifierWatcher that has a host.
func (b *Bus) ServePanel() *Panel {
	p := &Panel{bus: b, conn: b.connect()}
	b.must(p.conn.ExportMethodTable(map[string]any{
		"RegisterStatusNotifierItem": func(sender dbus.Sender, path string) *dbus.Error {
			p.item.Store(p.conn.Object(string(sender), dbus.ObjectPath(path)))
			p.Registered.Add(1)
			return nil
		},
	}, watcherPath, watcher))
	_, err := prop.Export(p.conn, watcherPath, prop.Map{watcher: {"IsStatusNotifierHostRegistered": {Value: true}}})
	b.must(err)
	b.own(p.conn, watcher)
	return p
}

// Icon is zero while there is none.
func (p *Panel) Icon() Icon {
	type pixmap struct {
		Width, Height int32
		ARGB          []byte
	}
	var pixmaps []pixmap
	var tooltip struct {
		Name        string
		Icons       []pixmap
		Title, Text string
	}
	if !p.read("IconPixmap", &pixmaps) || !p.read("ToolTip", &tooltip) {
		return Icon{}
	}
	var pixels []byte
	for argb := range slices.Chunk(pixmaps[0].ARGB, 4) {
		pixels = append(pixels, argb[1], argb[2], argb[3], argb[0])
	}
	var labels []string
	_, entries := p.menu()
	for _, each := range entries {
		labels = append(labels, each.label())
	}
	return Icon{tooltip.Title, strings.Join(labels, "\n"), string(pixels)}
}

// Choose clicks an entry of the icon's menu.
func (p *Panel) Choose(label string) {
	p.bus.t.Helper()
	object, entries := p.menu()
	index := slices.IndexFunc(entries, func(each entry) bool { return each.label() == label })
	if index < 0 {
		p.bus.t.Fatalf("the menu has no %q", label)
	}
	p.bus.must(object.Call(menu+".Event", dbus.FlagNoReplyExpected, entries[index].ID, "clicked", dbus.MakeVariant(""), uint32(0)).Err)
}

// Stop ends the panel.
func (p *Panel) Stop() { p.bus.must(p.conn.Close()) }

func (p *Panel) read(property string, into any) bool {
	object, registered := p.item.Load().(dbus.BusObject)
	return registered && object.StoreProperty(item+"."+property, into) == nil
}

// menu leaves out the separators.
func (p *Panel) menu() (object dbus.BusObject, entries []entry) {
	var path dbus.ObjectPath
	if !p.read("Menu", &path) {
		return nil, nil
	}
	object = p.conn.Object(p.item.Load().(dbus.BusObject).Destination(), path)
	var root entry
	if object.Call(menu+".GetLayout", 0, int32(0), int32(-1), []string{}).Store(new(uint32), &root) != nil {
		return nil, nil
	}
	for _, child := range root.Children {
		var each entry
		p.bus.must(child.Store(&each))
		if each.label() != "" {
			entries = append(entries, each)
		}
	}
	return object, entries
}
