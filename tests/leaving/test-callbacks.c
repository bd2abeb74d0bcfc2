/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* When the data of each kind of callback is released. */

#include "speaker.h"

typedef struct
{
  GassocCategory *category;
  int n_released;
  int n_calls;
} Data;

typedef struct
{
  const char *name;
  void (*add) (GassocCategory *category, Data *data);
  void (*trigger) (GObject *object);
} Kind;

static void
release (gpointer data)
{
  ((Data *) data)->n_released++;
}

static void
leave (GObject *object G_GNUC_UNUSED, gpointer user_data)
{
  Data *data = user_data;

  data->n_calls++;
  uninstall (data->category);
  g_assert_cmpint (data->n_released, ==, 0);
}

static void
leave_with_value (GObject *object, GValue *value G_GNUC_UNUSED, gpointer data)
{
  leave (object, data);
}

static void
leave_from_setter (GObject *object, const GValue *value G_GNUC_UNUSED, gpointer data)
{
  leave (object, data);
}

static void
leave_on_change (GObject *object,
                 const GValue *old_value G_GNUC_UNUSED,
                 const GValue *new_value G_GNUC_UNUSED,
                 gpointer data)
{
  leave (object, data);
}

static gpointer
leave_from_factory (GObject *object, gpointer data)
{
  leave (object, data);
  return g_simple_action_new ("adapter", NULL);
}

static gboolean
leave_from_accumulator (GSignalInvocationHint *hint G_GNUC_UNUSED,
                        GValue *total G_GNUC_UNUSED,
                        const GValue *returned G_GNUC_UNUSED,
                        gpointer data)
{
  leave (NULL, data);
  return TRUE;
}

static void
release_closure (gpointer data, GClosure *closure G_GNUC_UNUSED)
{
  release (data);
}

static GClosure *
leaving_closure_new (Data *data)
{
  return g_cclosure_new (G_CALLBACK (leave), data, release_closure);
}

static GassocSelector *
get_selector (void)
{
  return gassoc_selector_intern ("app-act", G_TYPE_NONE, 0);
}

static void
add_computed (GassocCategory *category, Data *data)
{
  gassoc_category_add_computed (category, int_pspec_new ("app-value", G_PARAM_READWRITE),
                                leave_with_value, leave_from_setter, data, release);
}

static void
add_changed (GassocCategory *category, Data *data)
{
  gassoc_category_add (category, "app-value", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_on_changed (category, "app-value", leave_on_change, data, release);
}

static void
add_coercion (GassocCategory *category, Data *data)
{
  gassoc_category_add (category, "app-value", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_set_coercion (category, "app-value", leave_with_value, data, release);
}

static void
add_handler (GassocCategory *category, Data *data)
{
  gassoc_category_add_signal (category, "app-act", 0, G_TYPE_NONE, 0);
  gassoc_category_set_default_handler (category, "app-act", leaving_closure_new (data));
}

static void
add_accumulator (GassocCategory *category, Data *data)
{
  gassoc_category_add_signal (category, "app-ask", 0, G_TYPE_UINT, 0);
  gassoc_category_set_accumulator (category, "app-ask", leave_from_accumulator, data, release);
}

static void
add_method (GassocCategory *category, Data *data)
{
  gassoc_category_add_method_closure (category, get_selector (), leaving_closure_new (data));
}

static void
add_adapter (GassocCategory *category, Data *data)
{
  gassoc_category_add_adapter (category, G_TYPE_ACTION, leave_from_factory, data, release);
}

/* The two share their data, and only the second frees it. */
static void
add_hooks (GassocCategory *category, Data *data)
{
  gassoc_category_on_constructed (category, leave, data, NULL);
  gassoc_category_on_dispose (category, leave, data, release);
}

static void
get (GObject *object)
{
  get_int_property (object, "app-value");
}

static void
set (GObject *object)
{
  g_object_set (object, "app-value", 1, NULL);
}

static void
emit (GObject *object)
{
  g_signal_emit_by_name (object, "app-act");
}

static guint
answer (GObject *object G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return 1;
}

static void
ask (GObject *object)
{
  guint result;

  g_signal_connect (object, "app-ask", G_CALLBACK (answer), NULL);
  g_signal_emit_by_name (object, "app-ask", &result);
}

static void
invoke (GObject *object)
{
  g_assert_true (gassoc_invoke_method (object, G_TYPE_NONE, get_selector (), 0, NULL, NULL, NULL));
}

static void
adapt (GObject *object)
{
  g_object_unref (gassoc_adapt (object, G_TYPE_ACTION));
}

static void
construct (GObject *object)
{
  g_object_unref (g_object_new (G_OBJECT_TYPE (object), NULL));
}

static const Kind kinds[] = {
  { "getter", add_computed, get },          { "setter", add_computed, set },
  { "change", add_changed, set },           { "coercion", add_coercion, set },
  { "default-handler", add_handler, emit }, { "accumulator", add_accumulator, ask },
  { "method", add_method, invoke },         { "adapter", add_adapter, adapt },
  { "constructed", add_hooks, construct },  { "dispose", add_hooks, g_object_run_dispose },
};

static void
install_kind (const Kind *kind, GObject *object, Data *data)
{
  data->category = gassoc_category_new ("app", G_OBJECT_TYPE (object));
  kind->add (data->category, data);
  installed (data->category);
  g_assert_cmpint (data->n_released, ==, 0);
}

static void
test_kind (gconstpointer user_data)
{
  const Kind *kind = user_data;
  g_autoptr (GObject) object = g_object_new (speaker_new_heir (G_TYPE_OBJECT), NULL);
  Data from_outside = { 0 };
  Data from_inside = { 0 };

  install_kind (kind, object, &from_outside);
  uninstall (from_outside.category);
  g_assert_cmpint (from_outside.n_released, ==, 1);

  install_kind (kind, object, &from_inside);
  kind->trigger (object);
  g_assert_cmpint (from_inside.n_calls, ==, 1);
  g_assert_cmpint (from_inside.n_released, ==, 1);
  g_assert_cmpint (from_outside.n_calls, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *path = g_strconcat ("/callbacks/", kinds[i].name, NULL);

      g_test_add_data_func (path, &kinds[i], test_kind);
    }

  return g_test_run ();
}
