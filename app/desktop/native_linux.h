#include <gtk/gtk.h>
#include <stdint.h>

// Only transom_on_main may be called from any thread.
void transom_on_main(uintptr_t job);
void transom_adopt(void);
void transom_zoom(double level);
gboolean transom_work_area(int monitor, GdkRectangle *area);
void transom_place(GdkRectangle bounds, int least_width, int least_height, gboolean maximised);
gboolean transom_measure(GdkRectangle *bounds, gboolean *maximised);
gboolean transom_latinise(GtkWidget *view, GdkEventKey *event, gpointer unused);
void transom_present(void);
void transom_name_buttons(char *accept, char *cancel);
