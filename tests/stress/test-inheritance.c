/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Methods, class values and adapters, looked up while another thread gives them to types. */

#include "probe.h"
#include "stress.h"

#define N_ROUNDS 20
#define DEPTH 4

typedef struct _Line Line;

/* A line of descent, whose types get a member one after another from the top down. So what the last
 * type inherits must come from ever nearer ones, and never from before a finished change. */
struct _Line
{
  void (*give) (Line *line, guint level);
  guint (*inherited_level) (Line *line, GObject *object);
  GType types[DEPTH];
  GType iface;
  GassocKey *key;
  atomic_uint n_given; /* sequentially consistent: who reads n sees the first n gifts */
};

static void
give_all (StressThread *thread)
{
  Line *line = thread->data;

  STRESS_REPEAT (thread, level, DEPTH - 1)
    {
      line->give (line, level + 1);
      line->n_given++;
    }
}

static void
look_up (StressThread *thread)
{
  Line *line = thread->data;
  g_autoptr (GObject) object = g_object_new (line->types[DEPTH - 1], NULL);
  guint level = 0;

  STRESS_MEANWHILE (thread, i)
    {
      guint given = line->n_given - 1;
      guint previous = level;

      level = line->inherited_level (line, object);
      g_assert_cmpuint (level, >=, MAX (given, previous));
    }
}

static void
race_down_line (gconstpointer model)
{
  for (guint round = 0; round < N_ROUNDS; round++)
    {
      Line line = { .give = ((const Line *) model)->give,
                    .inherited_level = ((const Line *) model)->inherited_level,
                    .iface = test_interface_new (G_TYPE_OBJECT),
                    .key = gassoc_key_new ("level", G_TYPE_STRING),
                    .n_given = 1 };
      g_autoptr (GObject) object = NULL;

      for (guint i = 0; i < DEPTH; i++)
        line.types[i] = test_type_new (i > 0 ? line.types[i - 1] : G_TYPE_OBJECT, NULL, 0);

      line.give (&line, 0);
      stress_race (&line, give_all, look_up, look_up);

      object = g_object_new (line.types[DEPTH - 1], NULL);
      g_assert_cmpuint (line.inherited_level (&line, object), ==, DEPTH - 1);
    }
}

typedef guint (*LevelMethod) (GObject *object);

#define DEFINE_LEVEL(n) \
  static guint level_##n (GObject *object G_GNUC_UNUSED) { return n; }

DEFINE_LEVEL (0)
DEFINE_LEVEL (1)
DEFINE_LEVEL (2)
DEFINE_LEVEL (3)

static GassocSelector *
level_selector (void)
{
  return gassoc_selector_intern ("test-level", G_TYPE_UINT, 0);
}

static void
give_method (Line *line, guint level)
{
  static const LevelMethod methods[DEPTH] = { level_0, level_1, level_2, level_3 };
  GassocCategory *category = gassoc_category_new ("test", line->types[level]);

  gassoc_category_add_method (category, level_selector (), G_CALLBACK (methods[level]));
  test_install (category);
}

static guint
call_method (Line *line G_GNUC_UNUSED, GObject *object)
{
  return ((LevelMethod) gassoc_lookup_method (G_OBJECT_TYPE (object), level_selector ())) (object);
}

/* Set again and again, so that readers also meet values that are being replaced. */
static void
give_value (Line *line, guint level)
{
  for (guint i = 0; i < 200; i++)
    gassoc_type_set (line->types[level], line->key, (char[]){ (char) ('0' + level), '\0' },
                     GASSOC_POLICY_COPY);
}

static guint
read_value (Line *line, GObject *object)
{
  g_autofree char *text = gassoc_type_dup (G_OBJECT_TYPE (object), line->key);

  return (guint) (text[0] - '0');
}

static gpointer
make_adapter (GObject *object G_GNUC_UNUSED, gpointer type)
{
  return probe_new_of_type (GPOINTER_TO_SIZE (type));
}

/* The depth of an adapter's type tells its level. */
static void
give_adapter (Line *line, guint level)
{
  GassocCategory *category = gassoc_category_new ("test", line->types[level]);
  GType type = PROBE_TYPE;

  for (guint i = 0; i <= level; i++)
    type = test_type_new (type, NULL, 0);
  test_type_implement (type, line->iface);

  gassoc_category_add_adapter (category, line->iface, make_adapter, GSIZE_TO_POINTER (type), NULL);
  test_install (category);
}

static guint
adapt (Line *line, GObject *object)
{
  g_autoptr (Probe) adapter = gassoc_adapt (object, line->iface);

  return g_type_depth (G_OBJECT_TYPE (adapter)) - g_type_depth (PROBE_TYPE) - 1;
}

typedef struct
{
  GObject *object;
  GType iface;
} Adaptee;

/* The adapter keeps dying as the threads let go, but one that is held is the only one. */
static void
adapt_twice (StressThread *thread)
{
  Adaptee *adaptee = thread->data;

  STRESS_REPEAT (thread, i, 10000)
    {
      Probe *first = gassoc_adapt (adaptee->object, adaptee->iface);
      Probe *second = gassoc_adapt (adaptee->object, adaptee->iface);

      g_assert_nonnull (first);
      g_assert_true (first == second);
      probe_consume (first);
      probe_consume (second);
    }
}

static void
test_one_adapter (void)
{
  Line line = { .types = { test_type_new (G_TYPE_OBJECT, NULL, 0) },
                .iface = test_interface_new (G_TYPE_OBJECT) };
  Adaptee adaptee = { g_object_new (line.types[0], NULL), line.iface };

  give_adapter (&line, 0);
  stress_race (&adaptee, adapt_twice, adapt_twice);
  g_assert_cmpint (probe_count (), ==, 0);
  g_object_unref (adaptee.object);
}

#define N_KEYS 100
#define N_SUBTYPES 300

typedef struct
{
  GType parent;
  GType last_subtype;
  GassocKey *keys[N_KEYS];
} Family;

/* Whichever thread is first to give the type a value, both must read it back at once. */
static void
set_and_inherit (StressThread *thread)
{
  Family *family = thread->data;

  STRESS_REPEAT (thread, i, N_KEYS)
    {
      g_assert_null (gassoc_type_get (family->last_subtype, family->keys[i]));
      stress_meet (thread);

      /* A head start of varying length. */
      for (guint n = thread->index * i * 10; n > 0; n--)
        g_assert_null (gassoc_type_get (G_TYPE_OBJECT, family->keys[0]));

      gassoc_type_set (family->parent, family->keys[i], family, GASSOC_POLICY_ASSIGN);
      g_assert_true (gassoc_type_get (family->last_subtype, family->keys[i]) == family);
    }
}

static void
test_first_class_value (void)
{
  Family family = { .parent = test_type_new (G_TYPE_OBJECT, NULL, 0) };

  for (guint i = 0; i < N_SUBTYPES; i++)
    family.last_subtype = test_type_new (family.parent, NULL, 0);
  for (guint i = 0; i < N_KEYS; i++)
    family.keys[i] = gassoc_key_new ("first", G_TYPE_POINTER);

  stress_race (&family, set_and_inherit, set_and_inherit);
}

int
main (int argc, char **argv)
{
  static const Line methods = { .give = give_method, .inherited_level = call_method };
  static const Line values = { .give = give_value, .inherited_level = read_value };
  static const Line adapters = { .give = give_adapter, .inherited_level = adapt };

  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/inheritance/methods", &methods, race_down_line);
  g_test_add_data_func ("/inheritance/class-values", &values, race_down_line);
  g_test_add_data_func ("/inheritance/adapters", &adapters, race_down_line);
  g_test_add_func ("/inheritance/one-adapter", test_one_adapter);
  g_test_add_func ("/inheritance/first-class-value", test_first_class_value);

  return stress_run (argv[0]);
}
