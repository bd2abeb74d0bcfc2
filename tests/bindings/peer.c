/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The C side of the binding tests: a library that uses gassoc in the same process as a script. */

#include "peer.h"

#include <malloc.h>

static int
twice (GObject *object G_GNUC_UNUSED, int number)
{
  return 2 * number;
}

static void
add_members (GassocCategory *category)
{
  gassoc_category_add_property (
      category, g_param_spec_int ("peer-count", NULL, NULL, 0, 100, 7, G_PARAM_READWRITE),
      GASSOC_POLICY_ASSIGN);
  gassoc_category_add_property (
      category, g_param_spec_object ("peer-object", NULL, NULL, G_TYPE_OBJECT, G_PARAM_READWRITE),
      GASSOC_POLICY_RETAIN);
  gassoc_category_add_property (
      category,
      g_param_spec_object ("peer-nonatomic", NULL, NULL, G_TYPE_OBJECT, G_PARAM_READWRITE),
      GASSOC_POLICY_RETAIN_NONATOMIC);
  gassoc_category_add_method (category,
                              gassoc_selector_intern ("peer-twice", G_TYPE_INT, 1, G_TYPE_INT),
                              G_CALLBACK (twice));
}

void
peer_install (GType target)
{
  gassoc_category_define ("peer", target, add_members);
}

static void
get_nothing (GObject *object G_GNUC_UNUSED,
             GValue *value G_GNUC_UNUSED,
             gpointer data G_GNUC_UNUSED)
{
}

/* Installs and uninstalls what the example extension does. */
void
peer_cycle_like_extension (GType target)
{
  g_autoptr (GassocCategory) category = gassoc_category_new ("ext", target);
  static GParamSpec *starred;
  static GParamSpec *icon;
  static GParamSpec *title;

  if (starred == NULL)
    {
      starred = g_param_spec_boolean ("ext-starred", "", "", FALSE, G_PARAM_READWRITE);
      icon = g_param_spec_object ("ext-icon", "", "", G_TYPE_OBJECT, G_PARAM_READWRITE);
      title = g_param_spec_string ("ext-title", "", "", NULL, G_PARAM_READABLE);
    }

  gassoc_category_add_property (category, g_param_spec_ref (starred), GASSOC_POLICY_RETAIN);
  gassoc_category_add_property (category, g_param_spec_ref (icon), GASSOC_POLICY_RETAIN);
  gassoc_category_add_computed (category, g_param_spec_ref (title), get_nothing, NULL, NULL, NULL);
  gassoc_category_add_dependency (category, "ext-title", "ext-starred");
  gassoc_category_add_signal (category, "ext-opened", G_SIGNAL_RUN_FIRST, G_TYPE_NONE, 0);

  if (!gassoc_category_install (category, NULL) || !gassoc_category_uninstall (category, NULL))
    g_error ("The category did not come and go");
}

void
peer_set_note (GObject *object, const char *note)
{
  gassoc_set (object, gassoc_key_intern ("peer-note", G_TYPE_STRING), note, GASSOC_POLICY_COPY);
}

char *
peer_dup_note (GObject *object)
{
  return gassoc_dup (object, gassoc_key_intern ("peer-note", G_TYPE_STRING));
}

/* Writes a key's int, or removes it for a negative one. */
void
peer_put (GObject *object, const char *key, int value)
{
  if (value >= 0)
    gassoc_set_int (object, gassoc_key_intern (key, G_TYPE_INT), value);
  else
    gassoc_remove (object, gassoc_key_intern (key, G_TYPE_INT));
}

static GThread *flickerer;
static int is_flickering;

static gpointer
flicker (gpointer object)
{
  GassocKey *integer = gassoc_key_intern ("peer-flicker-int", G_TYPE_INT);
  GassocKey *real = gassoc_key_intern ("peer-flicker-double", G_TYPE_DOUBLE);

  while (g_atomic_int_get (&is_flickering))
    {
      gassoc_set_int (object, integer, 1);
      gassoc_set_double (object, real, 1);
      gassoc_remove_all (object);
    }

  return object;
}

/* Has a thread store 1 under two keys of @object and remove it, again and again. */
void
peer_start_flicker (GObject *object)
{
  g_atomic_int_set (&is_flickering, TRUE);
  flickerer = g_thread_new ("peer", flicker, g_object_ref (object));
}

void
peer_stop_flicker (void)
{
  g_atomic_int_set (&is_flickering, FALSE);
  g_object_unref (g_thread_join (flickerer));
}

int
peer_get_int (GObject *object, const char *property)
{
  return gassoc_get_int (object, gassoc_find_key (G_OBJECT_TYPE (object), property));
}

void
peer_set_int (GObject *object, const char *property, int value)
{
  g_object_set (object, property, value, NULL);
}

/* Gives a property a watched object that no script has seen. */
void
peer_set_new_object (GObject *object, const char *property)
{
  g_autoptr (GObject) value = g_object_new (G_TYPE_OBJECT, NULL);

  peer_watch (value);
  g_object_set (object, property, value, NULL);
}

/* gjs does not let a script touch an object that has been disposed. */
void
peer_dispose_and_set (GObject *object, const char *property, GObject *value)
{
  g_object_run_dispose (object);
  g_object_set (object, property, value, NULL);
}

int
peer_call (GObject *object, const char *method, int argument)
{
  GValue in = G_VALUE_INIT;
  GValue out = G_VALUE_INIT;

  g_value_set_int (g_value_init (&in, G_TYPE_INT), argument);
  gassoc_invoke_method (object, G_TYPE_NONE, gassoc_selector_find (method), 1, &in, &out, NULL);

  return g_value_get_int (&out);
}

gboolean
peer_is_x86 (void)
{
#if defined(__x86_64__) || defined(__i386__)
  return TRUE;
#else
  return FALSE;
#endif
}

guint
peer_count_references (GParamSpec *pspec)
{
  return pspec->ref_count;
}

guint64
peer_heap_in_use (void)
{
  struct mallinfo2 info = mallinfo2 ();

  return info.uordblks + info.hblkhd;
}

static guint n_watched;

static void
count_death (gpointer data G_GNUC_UNUSED)
{
  n_watched--;
}

/* Counts @object in peer_count_watched() until it is finalized. */
void
peer_watch (GObject *object)
{
  n_watched++;
  g_object_set_data_full (object, "peer-watch", object, count_death);
}

guint
peer_count_watched (void)
{
  return n_watched;
}

void
peer_remove_all (GObject *object)
{
  gassoc_remove_all (object);
}

static void
forget_to_chain_up (GObject *object G_GNUC_UNUSED)
{
}

static void
forgetful_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  G_OBJECT_CLASS (klass)->finalize = forget_to_chain_up;
}

/* Registers a class whose finalize does not chain up. */
GType
peer_register_forgetful (void)
{
  return g_type_register_static_simple (G_TYPE_OBJECT, "PeerForgetful", sizeof (GObjectClass),
                                        forgetful_class_init, sizeof (GObject), NULL, 0);
}

static gpointer
make_object (gpointer type)
{
  return g_object_new (GPOINTER_TO_SIZE (type), NULL);
}

/**
 * peer_make_in_thread:
 * @type: an object type
 *
 * Returns: (transfer full): an instance that another thread has made
 */
GObject *
peer_make_in_thread (GType type)
{
  return g_thread_join (g_thread_new ("peer", make_object, GSIZE_TO_POINTER (type)));
}
