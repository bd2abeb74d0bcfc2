/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "stepped.h"

#include "dynamic.h"
#include "fixtures.h"

#define LIMIT 50
#define STEP 5

typedef struct
{
  GParamSpec parent;
  int limit;
} Stepped;

typedef struct
{
  GParamSpecClass parent;
  int private_offset;
} SteppedClass;

static int *
step_of (GParamSpec *pspec)
{
  return G_STRUCT_MEMBER_P (pspec,
                            ((SteppedClass *) G_PARAM_SPEC_GET_CLASS (pspec))->private_offset);
}

static GQuark
note_quark (void)
{
  return g_quark_from_static_string ("test-note");
}

static void
stepped_set_default (GParamSpec *pspec, GValue *value)
{
  g_value_set_int (value, *step_of (pspec));
}

static gboolean
stepped_validate (GParamSpec *pspec, GValue *value)
{
  int given = g_value_get_int (value);

  g_value_set_int (value, CLAMP (given - given % *step_of (pspec), 0, ((Stepped *) pspec)->limit));

  return g_value_get_int (value) != given;
}

static int
stepped_compare (GParamSpec *pspec G_GNUC_UNUSED, const GValue *a, const GValue *b)
{
  return g_value_get_int (a) - g_value_get_int (b);
}

static void
stepped_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  SteppedClass *self = klass;

  self->parent.value_type = G_TYPE_INT;
  self->parent.value_set_default = stepped_set_default;
  self->parent.value_validate = stepped_validate;
  self->parent.values_cmp = stepped_compare;

  /* As G_ADD_PRIVATE_DYNAMIC does it, which suits a static type as well. */
  self->private_offset = sizeof (int);
  g_type_class_adjust_private_offset (klass, &self->private_offset);
}

static GType
stepped_type_new (gboolean is_dynamic)
{
  static const GTypeInfo info = {
    .class_size = sizeof (SteppedClass),
    .class_init = stepped_class_init,
    .instance_size = sizeof (Stepped),
  };
  GType type = g_type_from_name ("TestStepped");

  if (is_dynamic)
    return dynamic_type_new (G_TYPE_PARAM, &info);
  if (type != G_TYPE_INVALID)
    return type;

  return g_type_register_static (G_TYPE_PARAM, "TestStepped", &info, 0);
}

GParamSpec *
stepped_pspec_new (gboolean is_dynamic)
{
  GParamSpec *pspec = g_param_spec_internal (stepped_type_new (is_dynamic), "app-stepped", "Nick",
                                             "Blurb", G_PARAM_READWRITE);

  ((Stepped *) pspec)->limit = LIMIT;
  *step_of (pspec) = STEP;
  g_param_spec_set_qdata_full (pspec, note_quark (), g_strdup ("a note"), g_free);

  return pspec;
}

void
stepped_assert_whole (GType type)
{
  GParamSpec *pspec = find_property (type, "app-stepped");
  GassocKey *key = gassoc_find_key (type, "app-stepped");
  g_autoptr (GObject) object = g_object_new (type, NULL);

  g_assert_cmpstr (g_param_spec_get_qdata (pspec, note_quark ()), ==, "a note");
  g_assert_cmpint (((Stepped *) pspec)->limit, ==, LIMIT);
  g_assert_cmpint (*step_of (pspec), ==, STEP);
  g_assert_cmpstr (g_param_spec_get_nick (pspec), ==, "Nick");
  g_assert_cmpstr (g_param_spec_get_blurb (pspec), ==, "Blurb");

  g_assert_cmpint (get_int_property (object, "app-stepped"), ==, STEP);
  g_object_set (object, "app-stepped", LIMIT, NULL);
  assert_refused ("*'app-stepped'*out of range", gassoc_set_int (object, key, STEP + 1));
  g_assert_cmpint (get_int_property (object, "app-stepped"), ==, LIMIT);
}
