/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Class values share their storage with an object's, so this models what they add: inheritance in a
 * random tree of types, and the references that the types hold. */

#include "model.h"

#define N_TYPES 16
#define N_OBJECTS 4
#define N_STEPS 20000

typedef struct _Class Class;
struct _Class
{
  GType type;
  Class *parent;
  GObject *value;
  gboolean is_retained;
};

static Class classes[N_TYPES];
static GObject *objects[N_OBJECTS];
static GassocKey *key;

static void
set (Class *klass, GObject *value, GassocPolicy policy)
{
  g_auto (GValue) boxed = G_VALUE_INIT;

  g_value_set_object (g_value_init (&boxed, G_TYPE_OBJECT), value);
  if (policy != GASSOC_POLICY_ASSIGN && g_test_rand_bit ())
    g_assert_true (gassoc_type_set_value (klass->type, key, &boxed, policy, NULL));
  else
    gassoc_type_set (klass->type, key, value, policy);

  klass->value = value;
  klass->is_retained = policy != GASSOC_POLICY_ASSIGN && policy != GASSOC_POLICY_WEAK;
}

static void
check_reads (const Class *klass)
{
  g_autoptr (GObject) dupped = gassoc_type_dup (klass->type, key);
  g_auto (GValue) boxed = G_VALUE_INIT;
  const Class *nearest = klass;

  while (nearest->value == NULL && nearest->parent != NULL)
    nearest = nearest->parent;

  g_assert_true (gassoc_type_get (klass->type, key) == nearest->value);
  g_assert_true (dupped == nearest->value);
  g_assert_cmpint (gassoc_type_get_value (klass->type, key, &boxed), ==, nearest->value != NULL);
  g_assert_true (g_value_get_object (&boxed) == nearest->value);
}

static void
check_references (GObject *object)
{
  guint n_references = 1;

  for (guint i = 0; i < N_TYPES; i++)
    n_references += classes[i].value == object && classes[i].is_retained;

  g_assert_cmpuint (test_ref_count (object), ==, n_references);
}

/* Its last holders are weak, so the values of their ancestors show again. */
static void
let_die (GObject **object)
{
  for (guint i = 0; i < N_TYPES; i++)
    if (classes[i].value == *object)
      {
        set (&classes[i], *object, GASSOC_POLICY_WEAK);
        classes[i].value = NULL;
      }

  g_clear_object (object);
}

void
test_class_values (void)
{
  const GassocPolicy policies[] = { GASSOC_POLICY_ASSIGN, GASSOC_POLICY_RETAIN_NONATOMIC,
                                    GASSOC_POLICY_RETAIN, GASSOC_POLICY_WEAK };

  key = gassoc_key_new ("class-value", G_TYPE_OBJECT);
  for (int i = 0; i < N_TYPES; i++)
    {
      classes[i].parent = i > 0 ? &classes[g_test_rand_int_range (0, i)] : NULL;
      classes[i].type = test_type_new (i > 0 ? classes[i].parent->type : G_TYPE_OBJECT, NULL, 0);
    }

  for (guint step = 0; step < N_STEPS; step++)
    {
      GObject **object = &objects[g_test_rand_int_range (0, N_OBJECTS)];

      if (*object == NULL)
        *object = test_object_new ();

      set (&classes[g_test_rand_int_range (0, N_TYPES)], g_test_rand_bit () ? *object : NULL,
           policies[g_test_rand_int_range (0, G_N_ELEMENTS (policies))]);
      check_references (*object);
      if (g_test_rand_int_range (0, 16) == 0)
        let_die (object);
      check_reads (&classes[g_test_rand_int_range (0, N_TYPES)]);
    }

  for (guint i = 0; i < N_OBJECTS; i++)
    if (objects[i] != NULL)
      let_die (&objects[i]);
  stress_count (N_STEPS);
}
