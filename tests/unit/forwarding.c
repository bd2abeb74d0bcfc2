/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "forwarding.h"

#include "fixtures.h"

static GObjectClass *parent_class;
static int stored;

static void
forwarding_set (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  stored = g_value_get_int (value);
  if (parent_class->set_property != NULL)
    parent_class->set_property (object, id, value, pspec);
}

static void
forwarding_get (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_int (value, stored);
  if (parent_class->get_property != NULL)
    parent_class->get_property (object, id, value, pspec);
}

static void
forwarding_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  parent_class = g_type_class_peek_parent (klass);
  G_OBJECT_CLASS (klass)->set_property = forwarding_set;
  G_OBJECT_CLASS (klass)->get_property = forwarding_get;
  g_object_class_install_property (klass, 1, int_pspec_new ("least", G_PARAM_READWRITE));
  g_object_class_install_property (klass, G_MAXINT, int_pspec_new ("greatest", G_PARAM_READWRITE));
}

void
forwarding_assert_works (GType parent)
{
  g_autoptr (GObject) object =
      g_object_new (test_type_new (parent, forwarding_class_init, 0), NULL);

  g_object_set (object, "app-count", 9, "least", 1, NULL);
  g_assert_cmpint (get_int_property (object, "least"), ==, 1);
  g_object_set (object, "greatest", 2, NULL);
  g_assert_cmpint (get_int_property (object, "greatest"), ==, 2);
  g_assert_cmpint (get_int_property (object, "app-count"), ==, 9);
}
