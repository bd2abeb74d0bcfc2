/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Categories that come and go while the host runs, from inside its own calls. */

#include "guest.h"

static GThread *main_thread;
static gboolean writes_properties;
static void (*next_dispose) (GObject *object);

void
guest_leave_sign (const char *name)
{
  const char *directory = g_getenv ("GUEST_SIGNS");
  g_autofree char *path = directory != NULL ? g_build_filename (directory, name, NULL) : NULL;

  if (path != NULL)
    g_assert_true (g_file_set_contents_full (path, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

/* On another thread the category may have left by now, and then the write is refused. */
static void
constructed (GObject *object, gpointer text)
{
  GassocKey *key = gassoc_find_key (G_TYPE_OBJECT, "visitor-text");
  g_auto (GValue) value = G_VALUE_INIT;
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (text, ==, "a visitor's text");
  g_value_set_string (g_value_init (&value, G_TYPE_STRING), text);

  if (key != NULL && writes_properties &&
      !gassoc_try_set_value (object, key, &value, GASSOC_POLICY_COPY, &error))
    g_assert_true (g_thread_self () != main_thread);
}

static void
dispose (GObject *object)
{
  g_atomic_pointer_get (&next_dispose) (object);
}

static GassocCategory *
object_visitor_new (void)
{
  GassocCategory *category = gassoc_category_new ("visitor", G_TYPE_OBJECT);

  gassoc_category_add (category, "visitor-text", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY);
  gassoc_category_add_signal (category, "visitor-knock", 0, G_TYPE_NONE, 0);
  gassoc_category_on_constructed (category, constructed, g_strdup ("a visitor's text"), g_free);
  GASSOC_OVERRIDE (category, G_TYPE_OBJECT, GObjectClass, dispose, dispose, &next_dispose);

  return category;
}

static void
come_or_go (GassocCategory **category, GassocCategory *(*category_new) (void) )
{
  g_autoptr (GError) error = NULL;

  if (*category != NULL)
    {
      gassoc_category_uninstall (*category, &error);
      g_clear_object (category);
    }
  else if ((*category = category_new ()) != NULL)
    gassoc_category_install (*category, &error);

  g_assert_no_error (error);
}

void
visitors_init (gboolean may_notify)
{
  main_thread = g_thread_self ();
  writes_properties = may_notify;
}

/* An uninstall visits every owner, so the turns get longer as the host makes more. */
void
visitors_count_object (void)
{
  static GassocCategory *categories[2];
  static guint64 n_objects, next_turn;
  static guint n_turns;

  if (g_thread_self () != main_thread || n_objects++ < next_turn)
    return;

  next_turn = G_MAXUINT64;
  come_or_go (&categories[0], object_visitor_new);
#ifdef HAVE_GTK
  come_or_go (&categories[1], widget_visitor_new);
#endif
  next_turn = n_objects + 1 + n_objects / 32;

  if (++n_turns == 3)
    guest_leave_sign ("revisited");
}
