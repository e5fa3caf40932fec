// What Wails does not offer of GTK and WebKit.
#include "native_linux.h"

#include <stdlib.h>
#include <webkit2/webkit2.h>
#ifdef GDK_WINDOWING_X11
#include <gdk/gdkx.h>
#endif

#include "_cgo_export.h"

static GtkWindow *window;
static WebKitWebView *view;

static void find_view(GtkWidget *widget, gpointer unused) {
	if (WEBKIT_IS_WEB_VIEW(widget)) {
		view = WEBKIT_WEB_VIEW(widget);
		window = GTK_WINDOW(gtk_widget_get_toplevel(widget));
	} else if (GTK_IS_CONTAINER(widget)) {
		gtk_container_foreach(GTK_CONTAINER(widget), find_view, NULL);
	}
}

static gboolean run_job(gpointer job) {
	if (view == NULL) {
		GList *toplevels = gtk_window_list_toplevels();
		g_list_foreach(toplevels, (GFunc)find_view, NULL);
		g_list_free(toplevels);
	}
	transomRun((uintptr_t)job, view != NULL);
	return G_SOURCE_REMOVE;
}

// The priority puts it after Wails's own jobs, one of which centres the window.
void transom_on_main(uintptr_t job) { g_idle_add_full(G_PRIORITY_DEFAULT_IDLE + 1, run_job, (gpointer)job, NULL); }

static gboolean on_moved(GtkWidget *widget, GdkEvent *event, gpointer unused) {
	transomMoved();
	return GDK_EVENT_PROPAGATE;
}

static gboolean on_navigation(WebKitWebView *source, WebKitPolicyDecision *decision, WebKitPolicyDecisionType type, gpointer unused) {
	if (type == WEBKIT_POLICY_DECISION_TYPE_RESPONSE) return FALSE;
	WebKitNavigationAction *action = webkit_navigation_policy_decision_get_navigation_action(WEBKIT_NAVIGATION_POLICY_DECISION(decision));
	const char *address = webkit_uri_request_get_uri(webkit_navigation_action_get_request(action));
	if (transomMayNavigate((char *)address, webkit_navigation_action_is_user_gesture(action))) return FALSE;
	webkit_policy_decision_ignore(decision);
	return TRUE;
}

#ifdef GDK_WINDOWING_X11
// Without a compositor, WebKit leaves a hole where a tooltip or another window was, unless all of it is drawn again.
static GdkFilterReturn on_uncovered(GdkXEvent *native, GdkEvent *event, gpointer unused) {
	if (((XEvent *)native)->type == Expose) gtk_widget_queue_draw(GTK_WIDGET(view));
	return GDK_FILTER_CONTINUE;
}
#endif

// WebKit takes a mouse's side buttons for its left one. The page gets them as a browser would give them.
static gboolean on_button(GtkWidget *widget, GdkEventButton *event, gpointer unused) {
	enum { BACK = 8, FORWARD = 9 };
	if (event->button != BACK && event->button != FORWARD) return GDK_EVENT_PROPAGATE;
	if (event->type == GDK_BUTTON_RELEASE) {
		g_autofree char *script = g_strdup_printf("dispatchEvent(new MouseEvent('mouseup', {button: %d}))", event->button == BACK ? 3 : 4);
		webkit_web_view_evaluate_javascript(view, script, -1, NULL, NULL, NULL, NULL, NULL);
	}
	return GDK_EVENT_STOP;
}

// WebKit redraws for a caret without end, even an unseen one, and also if blinking is off. Only a very slow blink lets it rest.
static void hold_caret_still(void) {
	g_object_set(gtk_settings_get_default(), "gtk-cursor-blink", TRUE, "gtk-cursor-blink-time", G_MAXINT, NULL);
}

void transom_adopt(void) {
	hold_caret_still();
#ifdef GDK_WINDOWING_X11
	if (GDK_IS_X11_DISPLAY(gdk_display_get_default())) gdk_window_add_filter(NULL, on_uncovered, NULL);
#endif
	g_signal_connect(window, "configure-event", G_CALLBACK(on_moved), NULL);
	g_signal_connect(window, "window-state-event", G_CALLBACK(on_moved), NULL);
	g_signal_connect(view, "button-press-event", G_CALLBACK(on_button), NULL);
	g_signal_connect(view, "button-release-event", G_CALLBACK(on_button), NULL);
	g_signal_connect(view, "decide-policy", G_CALLBACK(on_navigation), NULL);
	g_signal_connect(view, "key-press-event", G_CALLBACK(transom_latinise), NULL);
}

void transom_zoom(double level) {
	webkit_web_view_set_zoom_level(view, level);
}

gboolean transom_work_area(int monitor, GdkRectangle *area) {
	GdkMonitor *found = gdk_display_get_monitor(gdk_display_get_default(), monitor);
	if (found != NULL) gdk_monitor_get_workarea(found, area);
	return found != NULL;
}

void transom_place(GdkRectangle bounds, int least_width, int least_height, gboolean maximised) {
	// Wails sets the least size before the window has a monitor, when that has no effect.
	GdkGeometry least = {.min_width = least_width, .min_height = least_height};
	gtk_window_set_geometry_hints(window, NULL, &least, GDK_HINT_MIN_SIZE);
	gtk_window_resize(window, bounds.width, bounds.height);
	gtk_window_move(window, bounds.x, bounds.y);
	if (maximised) gtk_window_maximize(window);
}

gboolean transom_measure(GdkRectangle *bounds, gboolean *maximised) {
	if (!gtk_widget_get_mapped(GTK_WIDGET(window))) return FALSE;
	GdkWindowState state = gdk_window_get_state(gtk_widget_get_window(GTK_WIDGET(window)));
	gtk_window_get_position(window, &bounds->x, &bounds->y);
	gtk_window_get_size(window, &bounds->width, &bounds->height);
	*maximised = (state & GDK_WINDOW_STATE_MAXIMIZED) != 0;
	return !(state & (GDK_WINDOW_STATE_ICONIFIED | GDK_WINDOW_STATE_FULLSCREEN));
}

void transom_present(void) {
	guint32 now = GDK_CURRENT_TIME;
#ifdef GDK_WINDOWING_X11
	// With the time of this window's last input, a window manager would take it for stealing the focus.
	GdkWindow *native = gtk_widget_get_window(GTK_WIDGET(window));
	if (GDK_IS_X11_WINDOW(native)) {
		now = gdk_x11_get_server_time(native);
		gdk_x11_window_set_user_time(native, now);
	}
#endif
	gtk_widget_show(GTK_WIDGET(window));
	gtk_window_deiconify(window);
	gtk_window_present_with_time(window, now);
}

static char *accept_label, *cancel_label;

static void name_button(GtkDialog *dialog, GtkResponseType response, const char *label) {
	GtkWidget *button = gtk_dialog_get_widget_for_response(dialog, response);
	if (GTK_IS_BUTTON(button)) gtk_button_set_label(GTK_BUTTON(button), label);
}

static gboolean on_shown(GSignalInvocationHint *hint, guint count, const GValue *values, gpointer unused) {
	gpointer widget = g_value_get_object(values);
	if (!GTK_IS_DIALOG(widget)) return TRUE;
	name_button(widget, GTK_RESPONSE_ACCEPT, accept_label);
	name_button(widget, GTK_RESPONSE_YES, accept_label);
	name_button(widget, GTK_RESPONSE_CANCEL, cancel_label);
	name_button(widget, GTK_RESPONSE_NO, cancel_label);
	return FALSE; // which removes this hook
}

// Wails names the buttons in English. This takes over both strings.
void transom_name_buttons(char *accept, char *cancel) {
	free(accept_label);
	free(cancel_label);
	accept_label = accept;
	cancel_label = cancel;
	g_signal_add_emission_hook(g_signal_lookup("show", GTK_TYPE_WIDGET), 0, on_shown, NULL, NULL);
}
