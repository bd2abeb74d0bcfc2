/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "bench.h"

#define DEEP 30

/* A class with the usual kind of native properties, which notify only for a change. */

typedef struct
{
  GObject parent;
  int number;
  char *text;
  GObject *object;
  GMutex mutex;
} Native;

typedef struct
{
  GObjectClass parent;
  int (*method) (Native *self);
} NativeClass;

typedef int (*Method) (Native *self);

enum
{
  PROP_NUMBER = 1,
  PROP_TEXT,
  PROP_OBJECT,
  PROP_LOCKED,
};

static GParamSpec *number_pspec_of_setter;

static gboolean
set_locked (Native *self, GObject *object)
{
  gboolean changed;

  g_mutex_lock (&self->mutex);
  changed = g_set_object (&self->object, object);
  g_mutex_unlock (&self->mutex);

  return changed;
}

static void
native_set (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  Native *self = (Native *) object;
  gboolean changed;

  if (id == PROP_NUMBER)
    {
      int number = g_value_get_int (value);

      changed = self->number != number;
      self->number = number;
    }
  else if (id == PROP_TEXT)
    {
      changed = g_strcmp0 (self->text, g_value_get_string (value)) != 0;
      g_free (self->text);
      self->text = g_value_dup_string (value);
    }
  else if (id == PROP_OBJECT)
    changed = g_set_object (&self->object, g_value_get_object (value));
  else
    changed = set_locked (self, g_value_get_object (value));

  if (changed)
    g_object_notify_by_pspec (object, pspec);
}

static void
native_get (GObject *object, guint id, GValue *value, GParamSpec *pspec G_GNUC_UNUSED)
{
  Native *self = (Native *) object;

  if (id == PROP_NUMBER)
    g_value_set_int (value, self->number);
  else if (id == PROP_TEXT)
    g_value_set_string (value, self->text);
  else if (id == PROP_OBJECT)
    g_value_set_object (value, self->object);
  else
    {
      g_mutex_lock (&self->mutex);
      g_value_set_object (value, self->object);
      g_mutex_unlock (&self->mutex);
    }
}

/* The setter that a class's own header would have. */
G_GNUC_NO_INLINE static void
native_set_directly (Native *self, int number)
{
  g_return_if_fail (G_TYPE_CHECK_INSTANCE_TYPE (self, number_pspec_of_setter->owner_type));

  if (self->number == number)
    return;

  self->number = number;
  g_object_notify_by_pspec (&self->parent, number_pspec_of_setter);
}

static int
native_method (Native *self)
{
  return self->number;
}

#define FLAGS (G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY)

static GParamSpec *
number_pspec (const char *name)
{
  return g_param_spec_int (name, NULL, NULL, G_MININT, G_MAXINT, 0, FLAGS);
}

static void
native_class_init (gpointer klass, gpointer as_array)
{
  static GParamSpec *array[2];

  G_OBJECT_CLASS (klass)->set_property = native_set;
  G_OBJECT_CLASS (klass)->get_property = native_get;
  ((NativeClass *) klass)->method = native_method;

  if (as_array != NULL)
    {
      array[PROP_NUMBER] = number_pspec (g_intern_static_string ("own-number"));
      g_object_class_install_properties (klass, G_N_ELEMENTS (array), array);
      return;
    }

  g_object_class_install_property (klass, PROP_NUMBER, number_pspec ("own-number"));
  g_object_class_install_property (klass, PROP_TEXT,
                                   g_param_spec_string ("own-text", NULL, NULL, NULL, FLAGS));
  g_object_class_install_property (
      klass, PROP_OBJECT, g_param_spec_object ("own-object", NULL, NULL, G_TYPE_OBJECT, FLAGS));
  g_object_class_install_property (
      klass, PROP_LOCKED, g_param_spec_object ("own-locked", NULL, NULL, G_TYPE_OBJECT, FLAGS));
}

static GType
register_type (GType parent, gboolean as_array)
{
  static guint serial;
  g_autofree char *name = g_strdup_printf ("BenchType%u", serial++);
  GTypeInfo info = {
    .class_size = sizeof (NativeClass),
    .class_init = parent == G_TYPE_OBJECT ? native_class_init : NULL,
    .class_data = GINT_TO_POINTER (as_array),
    .instance_size = sizeof (Native),
  };

  return g_type_register_static (parent, name, &info, G_TYPE_FLAG_NONE);
}

static gpointer ours;
static gpointer theirs;
static const char *our_name;
static const char *their_name;
static GObject *objects[2];
static const char *const strings[2] = { "a short string", "and another one" };
static GassocKey *key;
static GassocSelector *selector;
static GType type;
static GQuark quark;

#define BOTH_LOOPS(name, ...)                                                             \
  BENCH_LOOP (name, gpointer object = ours; const char *property = our_name; __VA_ARGS__) \
  BENCH_LOOP (native_##name, gpointer object = theirs; const char *property = their_name; \
              __VA_ARGS__)

/* clang-format off */
BOTH_LOOPS (get_number, int n_; g_object_get (object, property, &n_, NULL))
BOTH_LOOPS (set_number, g_object_set (object, property, (int) i, NULL))
BOTH_LOOPS (get_text, char *text; g_object_get (object, property, &text, NULL); g_free (text))
BOTH_LOOPS (set_text, g_object_set (object, property, strings[i & 1], NULL))
BOTH_LOOPS (get_object, GObject *got; g_object_get (object, property, &got, NULL); g_object_unref (got))
BOTH_LOOPS (set_object, g_object_set (object, property, objects[i & 1], NULL))
BENCH_LOOP (key_get, gassoc_get_int (ours, key))
BENCH_LOOP (key_set, gassoc_set_int (ours, key, (int) i))
BENCH_LOOP (setter, native_set_directly (theirs, (int) i))
BENCH_LOOP (call_method, ((Method) gassoc_lookup_method (G_OBJECT_TYPE (ours), selector)) (ours))
BENCH_LOOP (call_virtual, ((NativeClass *) G_OBJECT_GET_CLASS (ours))->method (ours))
BENCH_LOOP (class_get, gassoc_type_get (type, key))
BENCH_LOOP (class_qdata, g_type_get_qdata (type, quark))
/* clang-format on */

static void
computed_get (GObject *object, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_int (value, ((Native *) object)->number);
}

static void
computed_set (GObject *object, const GValue *value, gpointer data G_GNUC_UNUSED)
{
  ((Native *) object)->number = g_value_get_int (value);
}

static void
compare (const char *what,
         const char *injected,
         const char *native,
         BenchFunc const funcs[4],
         double target)
{
  g_autofree char *set = g_strconcat ("g_object_set: ", what, NULL);
  g_autofree char *get = g_strconcat ("g_object_get: ", what, NULL);
  const char *baseline = injected == native ? "before the category" : "a native property";

  if (g_str_has_suffix (native, "-locked"))
    baseline = "a native property behind a GMutex";

  our_name = injected;
  their_name = native;
  bench_compare (set, funcs[0], baseline, funcs[1], target);
  bench_compare (get, funcs[2], baseline, funcs[3], target);
}

#define FUNCS(name) \
  ((const BenchFunc[]){ set_##name, native_set_##name, get_##name, native_get_##name })

static void
add_dependent (GType target, const char *name, const char *source)
{
  GassocCategory *category = gassoc_category_new ("app", target);

  gassoc_category_add_getter (category, name, G_TYPE_INT, computed_get, NULL, NULL);
  gassoc_category_add_dependency (category, name, source);
  bench_install (category);
}

static void
compare_properties (void)
{
  GType target = register_type (G_TYPE_OBJECT, FALSE);
  GassocCategory *category = gassoc_category_new ("app", target);
  const char *own = "own-number";

  key = gassoc_category_add_property (category, number_pspec ("app-number"), GASSOC_POLICY_ASSIGN);
  gassoc_category_add (category, "app-text", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY_NONATOMIC);
  gassoc_category_add (category, "app-object", G_TYPE_OBJECT, NULL, GASSOC_POLICY_RETAIN_NONATOMIC);
  gassoc_category_add (category, "app-atomic", G_TYPE_OBJECT, NULL, GASSOC_POLICY_RETAIN);
  gassoc_category_add_computed (
      category,
      g_param_spec_int ("app-result", NULL, NULL, G_MININT, G_MAXINT, 0, G_PARAM_READWRITE),
      computed_get, computed_set, NULL, NULL);
  bench_install (category);

  ours = g_object_new (target, NULL);
  theirs = g_object_new (register_type (G_TYPE_OBJECT, FALSE), NULL);
  compare ("injected int", "app-number", own, FUNCS (number), 0.87);
  compare ("injected string", "app-text", "own-text", FUNCS (text), 0.87);
  compare ("injected object", "app-object", "own-object", FUNCS (object), 0.87);
  compare ("injected object, atomic", "app-atomic", "own-locked", FUNCS (object), 0.87);
  compare ("injected object, atomic", "app-atomic", "own-object", FUNCS (object), BENCH_NO_TARGET);
  compare ("computed int", "app-result", own, FUNCS (number), 1 / 1.15);
  compare ("native, extended class", own, own, FUNCS (number), 0.95);
  bench_compare ("set an int property by its key", key_set, "g_object_set, native",
                 native_set_number, BENCH_NO_TARGET);
  number_pspec_of_setter = g_object_class_find_property (G_OBJECT_GET_CLASS (theirs), own);
  bench_compare ("set an int property by its key", key_set, "a native C setter", setter,
                 BENCH_NO_TARGET);
  bench_compare ("get an int property by its key", key_get, "g_object_get, native",
                 native_get_number, BENCH_NO_TARGET);

  add_dependent (target, "app-of-injected", "app-text");
  bench_compare ("g_object_set: native; an injected source", set_number, "before the category",
                 native_set_number, 0.95);
  add_dependent (target, "app-of-native", "own-text");
  bench_compare ("g_object_set: native; a native source", set_number, "before the category",
                 native_set_number, BENCH_NO_TARGET);

  g_object_unref (ours);
  ours = g_object_new (register_type (G_TYPE_OBJECT, TRUE), NULL);
  category = gassoc_category_new ("app", G_OBJECT_TYPE (ours));
  gassoc_category_add_property (category, number_pspec ("app-number"), GASSOC_POLICY_ASSIGN);
  bench_install (category);

  /* GLib finds these by the address of their name, in an array that cannot be added to. */
  g_object_unref (theirs);
  theirs = g_object_new (register_type (G_TYPE_OBJECT, TRUE), NULL);
  our_name = "app-number";
  their_name = g_intern_static_string (own);
  bench_compare ("g_object_set: injected int", set_number, "native, from install_properties",
                 native_set_number, BENCH_NO_TARGET);
  bench_compare ("g_object_get: injected int", get_number, "native, from install_properties",
                 native_get_number, BENCH_NO_TARGET);
}

static void
compare_dispatch (void)
{
  GType root = register_type (G_TYPE_OBJECT, FALSE);
  GassocCategory *category = gassoc_category_new ("app", root);

  selector = gassoc_selector_intern ("app-method", G_TYPE_INT, 0);
  gassoc_category_add_method (category, selector, G_CALLBACK (native_method));
  bench_install (category);

  key = gassoc_key_new ("class-value", G_TYPE_POINTER);
  quark = g_quark_from_static_string ("class-value");
  gassoc_type_set (root, key, &key, GASSOC_POLICY_ASSIGN);

  type = root;
  for (guint depth = 0; depth <= DEEP; depth++, type = register_type (type, FALSE))
    if (depth == 0 || depth == DEEP)
      {
        g_autofree char *method =
            g_strdup_printf ("method lookup and call, %u classes down", depth);
        g_autofree char *value = g_strdup_printf ("class value, %u classes down", depth);

        g_object_unref (ours);
        ours = g_object_new (type, NULL);
        g_type_set_qdata (type, quark, &key);
        bench_compare (method, call_method, "a virtual call", call_virtual, 1 / 3.0);
        bench_compare (value, class_get, "g_type_get_qdata, not inherited", class_qdata, 2);
      }
}

int
main (void)
{
  bench_begin ("categories");

  objects[0] = g_object_new (G_TYPE_OBJECT, NULL);
  objects[1] = g_object_new (G_TYPE_OBJECT, NULL);

  compare_properties ();
  compare_dispatch ();

  return 0;
}
