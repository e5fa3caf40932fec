// Shortcuts in a layout without Latin letters. WebKit tells the page no key code for such a letter, so the editor and
// the terminal would miss their keys, and GTK finds Ctrl+C only if a Latin layout is installed too.
#include "native_linux.h"

#include <string.h>

enum { KEY_A = 38, LAST_LATIN_LETTER = 0x2af };

// The US layout, by the hardware code of each row's first key.
static const struct {
	guint first;
	const char *plain, *shifted;
} rows[] = {
	{24, "qwertyuiop[]", "QWERTYUIOP{}"},
	{38, "asdfghjkl;'`", "ASDFGHJKL:\"~"},
	{51, "\\zxcvbnm,./", "|ZXCVBNM<>?"},
};

static guint us_key(guint code, gboolean shifted) {
	for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
		guint column = code - rows[i].first;
		if (column < strlen(rows[i].plain)) return (shifted ? rows[i].shifted : rows[i].plain)[column];
	}
	return 0;
}

static guint own_key(guint code, int layout) {
	guint key = 0;
	gdk_keymap_translate_keyboard_state(gdk_keymap_get_for_display(gdk_display_get_default()), code, 0, layout, &key, NULL, NULL, NULL);
	return key;
}

// WebKit asks a text view what a key does, and that looks the key up by its own letter.
static void bind_editing(guint own, guint us) {
	GtkBindingSet *bindings = gtk_binding_set_find("GtkTextView");
	const char *clipboard = us == 'x' ? "cut-clipboard" : us == 'c' ? "copy-clipboard" : us == 'v' ? "paste-clipboard" : NULL;
	if (bindings == NULL || (clipboard == NULL && us != 'a')) return;
	gtk_binding_entry_remove(bindings, own, GDK_CONTROL_MASK); // or the action would be added once more at each press
	if (clipboard != NULL) {
		gtk_binding_entry_add_signal(bindings, own, GDK_CONTROL_MASK, clipboard, 0);
	} else {
		gtk_binding_entry_add_signal(bindings, own, GDK_CONTROL_MASK, "select-all", 1, G_TYPE_BOOLEAN, TRUE);
	}
}

gboolean transom_latinise(GtkWidget *view, GdkEventKey *event, gpointer unused) {
	guint us = us_key(event->hardware_keycode, event->state & GDK_SHIFT_MASK);
	gboolean is_shortcut = us != 0 && (event->state & (GDK_CONTROL_MASK | GDK_MOD1_MASK));
	if (is_shortcut && gdk_keyval_to_unicode(own_key(KEY_A, event->group)) > LAST_LATIN_LETTER) {
		bind_editing(own_key(event->hardware_keycode, event->group), us);
		event->keyval = us;
	}
	return GDK_EVENT_PROPAGATE;
}
