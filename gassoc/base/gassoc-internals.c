/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Everything that gassoc knows of GObject beyond its documented interface is in this file. What
 * injection relies on is tried on throwaway types before a real class is touched. */

#include "gassoc-internals-private.h"

#include "gassoc-error-private.h"
#include "gassoc-type-private.h"

#include <stdatomic.h>
#include <string.h>

#define PARAM_FLOATING_FLAG 0x2
#define MAX_NODE_WORDS 24

/* An object in finalize cannot be referenced or notified, and qdata set on it may never be
 * freed. */
gboolean
gassoc_object_is_finalizing (GObject *object)
{
  return g_atomic_int_get (&object->ref_count) == 0;
}

/* Whether g_weak_ref_get() would return @object, found without its lock and its reference. FALSE
 * proves nothing: GLib may be using the word as a lock, or may keep something else there. */
gboolean
gassoc_weak_ref_surely_holds (GWeakRef *ref, GObject *object)
{
  return g_atomic_pointer_get (&ref->priv.p) == object;
}

/* The g_object_take_ref() that GParamSpec lacks. */
GParamSpec *
gassoc_param_spec_adopt (GParamSpec *pspec)
{
  return g_datalist_get_flags (&pspec->qdata) & PARAM_FLOATING_FLAG ? g_param_spec_ref_sink (pspec)
                                                                    : pspec;
}

/* Copies a pspec of any type, for another class. The copy shares the default value and whatever
 * else its type's fields point to, so neither may ever be freed. */
GParamSpec *
gassoc_param_spec_clone (GParamSpec *pspec)
{
  GParamSpec *clone = g_param_spec_internal (
      G_PARAM_SPEC_TYPE (pspec), pspec->name, g_param_spec_get_nick (pspec),
      g_param_spec_get_blurb (pspec), pspec->flags & ~G_PARAM_STATIC_STRINGS);
  GTypeQuery query;

  g_type_query (G_PARAM_SPEC_TYPE (pspec), &query);
  memcpy (clone + 1, pspec + 1, query.instance_size - sizeof (GParamSpec));
  clone->value_type = pspec->value_type;

  return clone;
}

static GType
register_throwaway (GType parent, GClassInitFunc class_init, gpointer data)
{
  static atomic_uint serial;
  g_autofree char *name = g_strdup_printf ("GassocThrowaway-%p-%u", (gpointer) &serial, serial++);
  GTypeInfo info = { .class_init = class_init, .class_data = data };
  GTypeQuery query;

  g_type_query (parent, &query);
  info.class_size = (guint16) query.class_size;
  info.instance_size = (guint16) query.instance_size;

  return g_type_register_static (parent, name, &info, G_TYPE_FLAG_NONE);
}

typedef struct
{
  GassocLockedFunc func;
  gpointer data;
} LockedCall;

static void
locked_class_init (gpointer klass G_GNUC_UNUSED, gpointer data)
{
  LockedCall *call = data;

  call->func (call->data);
}

/* Runs @func while no other thread is initialising a class. GType holds one recursive lock around
 * every class_init, so a class_init is the way to take it. The caller must hold no other lock. The
 * throwaway type is a pspec's, which keeps it out of every walk over object types. */
void
gassoc_with_class_lock (GassocLockedFunc func, gpointer data)
{
  LockedCall call = { func, data };

  g_type_class_ref (register_throwaway (G_TYPE_PARAM, locked_class_init, &call));
}

/* A category may be installed from the class_init of a subclass of its target. That class has been
 * copied from its parent already, so it needs patching like any initialised one, yet
 * g_type_class_peek() hides it, and g_type_class_ref() would initialise all the other candidates.
 * Only g_type_class_peek_parent() shows it, to a child, and a final type can have none.
 *
 * So this is a stand-in child: a copy of a throwaway type's node, which is what a GType points to,
 * up to the place where it lists itself and its parent. */
static GType stand_in_child[MAX_NODE_WORDS];
static guint parent_word;

static gboolean
make_stand_in_child (GType type)
{
  const GType *node = (const GType *) type;

  for (guint i = 0; i < MAX_NODE_WORDS; i++)
    {
      stand_in_child[i] = node[i];
      if (i > 0 && node[i - 1] == type && node[i] == g_type_parent (type))
        {
          parent_word = i;
          return TRUE;
        }
    }

  return FALSE;
}

/* Returns the class of @type if it is initialised, or if this thread is initialising it. */
GObjectClass *
gassoc_class_peek_begun (GType type)
{
  GTypeClass child = { (GType) stand_in_child };
  GObjectClass *klass = g_type_class_peek (type);

  /* A dynamic type that is not loaded has no value table, nor anywhere to keep a class. */
  if (klass != NULL || !G_TYPE_IS_VALUE_TYPE (type))
    return klass;

  stand_in_child[parent_word] = type;
  return g_type_class_peek_parent (&child);
}

/* g_object_class_install_property() aborts on a class that has been derived, but all it does is
 * put the pspec in a pool under the class's type, and flag the class as having properties. So it
 * is given a blank stand-in. Returns the flags, or 0 if GLib wrote anything else. */
static gsize
install_through_stand_in (const GObjectClass *klass, guint id, GParamSpec *pspec)
{
  GObjectClass blank;
  GObjectClass stand_in;

  memset (&blank, 0, sizeof blank);
  blank.g_type_class = klass->g_type_class;
  blank.set_property = klass->set_property;
  blank.get_property = klass->get_property;
  memcpy (&stand_in, &blank, sizeof blank);

  g_object_class_install_property (&stand_in, id, pspec);

  blank.flags = stand_in.flags;
  return memcmp ((const guint8 *) &blank, (const guint8 *) &stand_in, sizeof blank) == 0
             ? stand_in.flags
             : 0;
}

static gsize has_properties_flags;

static gboolean
add_flags (GType type, gpointer data G_GNUC_UNUSED)
{
  GObjectClass *klass = gassoc_class_peek_begun (type);

  /* Descendants of a class that has the flags have them too. */
  if (klass == NULL || (klass->flags & has_properties_flags) == has_properties_flags)
    return FALSE;

  /* Atomic, because other threads read it while they construct objects. */
  g_atomic_pointer_or (&klass->flags, has_properties_flags);
  return TRUE;
}

/* Installs a property on a class that may be in use, whose set_property and get_property are ready
 * for it. Without the flags, objects would lose or freeze notifications during construction. */
void
gassoc_class_install_property (GObjectClass *klass, guint id, GParamSpec *pspec)
{
  gassoc_type_walk (G_OBJECT_CLASS_TYPE (klass), add_flags, NULL);
  install_through_stand_in (klass, id, pspec);
}

/* The trial: a parent class gets a property from the class_init of its child. */

#define TRIAL_ID G_MAXINT

typedef struct
{
  gsize flags_before;
  gsize flags_after;
  gboolean found_class;
} Trial;

static gboolean trial_value;

static void
trial_set (GObject *object G_GNUC_UNUSED,
           guint id,
           const GValue *value,
           GParamSpec *pspec G_GNUC_UNUSED)
{
  trial_value = id == TRIAL_ID && g_value_get_boolean (value);
}

static void
trial_get (GObject *object G_GNUC_UNUSED, guint id, GValue *value, GParamSpec *pspec G_GNUC_UNUSED)
{
  g_value_set_boolean (value, id == TRIAL_ID && trial_value);
}

static GParamSpec *
prepare_trial_class (GObjectClass *klass, const char *name)
{
  klass->set_property = trial_set;
  klass->get_property = trial_get;

  return g_param_spec_boolean (name, NULL, NULL, FALSE, G_PARAM_READWRITE);
}

static void
trial_child_init (gpointer data, gpointer class_data)
{
  GObjectClass *klass = data;
  Trial *trial = class_data;

  trial->found_class = gassoc_class_peek_begun (G_OBJECT_CLASS_TYPE (klass)) == klass;
  trial->flags_before = klass->flags;
  g_object_class_install_property (klass, 1, prepare_trial_class (klass, "gassoc-native"));
  trial->flags_after = klass->flags;
}

static gboolean
run_trial (void)
{
  Trial trial = { 0 };
  GType parent = register_throwaway (G_TYPE_OBJECT, NULL, NULL);
  GType child = register_throwaway (parent, trial_child_init, &trial);
  g_autoptr (GObject) object = NULL;
  GObjectClass *klass;
  gboolean value = FALSE;

  if (!make_stand_in_child (child) || gassoc_class_peek_begun (child) != NULL)
    return FALSE;

  klass = g_type_class_peek_parent (g_type_class_ref (child));
  has_properties_flags =
      install_through_stand_in (klass, TRIAL_ID, prepare_trial_class (klass, "gassoc-injected"));
  if (!trial.found_class || has_properties_flags == 0 ||
      trial.flags_after != (trial.flags_before | has_properties_flags) ||
      g_object_class_find_property (g_type_class_peek (child), "gassoc-injected") == NULL)
    return FALSE;

  object = g_object_new (child, "gassoc-injected", TRUE, NULL);
  g_object_get (object, "gassoc-injected", &value, NULL);

  return value;
}

gboolean
gassoc_internals_check (GError **error)
{
  static gboolean passed;

  passed = passed || run_trial ();

  return passed ||
         gassoc_fail (error, GASSOC_ERROR_UNSUPPORTED,
                      "GLib %u.%u.%u does not keep classes and properties the way gassoc expects",
                      glib_major_version, glib_minor_version, glib_micro_version);
}
