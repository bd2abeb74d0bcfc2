/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* All that gassoc knows of classes and GParamSpecs beyond their documented interface. What injection
 * relies on is tried on throwaway types before a real class is touched. */

#include "gassoc-internals-private.h"

#include "gassoc-error-private.h"
#include "gassoc-instance-private.h"
#include "gassoc-type-private.h"

#include <stdatomic.h>
#include <string.h>

#define PARAM_FLOATING_FLAG 0x2
#define MAX_NODE_WORDS 24
#define PRIVATE_ALIGNMENT (2 * sizeof (gsize))

static GType
register_throwaway (GType parent, GClassInitFunc class_init, gpointer data)
{
  static atomic_uint serial;
  g_autofree char *name = g_strdup_printf ("GassocThrowaway-%p-%u", (gpointer) &serial, serial++);
  GTypeQuery query = gassoc_type_query (parent);
  GTypeInfo info = { (guint16) query.class_size, .class_init = class_init, .class_data = data,
                     .instance_size = (guint16) query.instance_size,
                     .value_table = g_type_value_table_peek (parent) };

  return g_type_register_static (parent, name, &info, G_TYPE_FLAG_NONE);
}

gboolean
gassoc_param_spec_is_floating (gpointer pspec)
{
  return (g_datalist_get_flags (&((GParamSpec *) pspec)->qdata) & PARAM_FLOATING_FLAG) != 0;
}

/* The g_value_take_object() of any type whose GValue is a pointer. @value is freshly initialised. */
void
gassoc_value_take_pointer (GValue *value, gpointer owned)
{
  value->data[0].v_pointer = owned;
}

/* The private data of a type and its ancestors lies before the instance. GLib tells its size only
 * for a type that has some of its own, so this asks for a little more in a throwaway subtype. */
static gsize
get_private_size (GType type)
{
  GQuark quark = g_quark_from_static_string ("gassoc-private-offset");
  int offset = GPOINTER_TO_INT (g_type_get_qdata (type, quark));

  if (offset == 0)
    {
      GType child = register_throwaway (type, NULL, NULL);

      offset = g_type_add_instance_private (child, 1);
      g_type_class_adjust_private_offset (g_type_class_ref (child), &offset);
      g_type_set_qdata (type, quark, GINT_TO_POINTER (offset));
    }

  return (gsize) -offset - PRIVATE_ALIGNMENT;
}

static void
share_qdata (GQuark quark, gpointer data, gpointer clone)
{
  g_param_spec_set_qdata (clone, quark, data);
}

/* Copies a pspec of any type, for another class. The copy shares its qdata, its default value and
 * whatever else its type's fields point to, so neither may ever be freed. */
GParamSpec *
gassoc_param_spec_clone (GParamSpec *pspec)
{
  GParamSpec *clone = g_param_spec_internal (
      G_PARAM_SPEC_TYPE (pspec), pspec->name, g_param_spec_get_nick (pspec),
      g_param_spec_get_blurb (pspec), pspec->flags & ~G_PARAM_STATIC_STRINGS);
  gsize size = gassoc_type_query (G_PARAM_SPEC_TYPE (pspec)).instance_size;
  gsize private_size = get_private_size (G_PARAM_SPEC_TYPE (pspec));

  memcpy ((char *) clone - private_size, (char *) pspec - private_size, private_size);
  memcpy (clone + 1, pspec + 1, size - sizeof (GParamSpec));
  clone->value_type = pspec->value_type;
  g_datalist_foreach (&pspec->qdata, share_qdata, clone);

  return clone;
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

/* Puts a pspec in the pool, for a class that may be in use and whose property functions are ready
 * for it. Without the flags, objects would lose or freeze notifications during construction.
 *
 * If @entry is a g_param_spec_override(), GLib leaves it out of lists, and everywhere else uses the
 * pspec that it redirects to. */
void
gassoc_pool_add (GObjectClass *klass, guint id, GParamSpec *entry)
{
  gassoc_type_walk (G_OBJECT_CLASS_TYPE (klass), add_flags, NULL);
  install_through_stand_in (klass, id, entry);
}

/* Nothing can be taken out of the pool, but each lookup compares an entry's owner. A hidden entry
 * is owned by this class, which serves a thread that found the entry just before. */
static GType limbo;

static void
limbo_set (GObject *object G_GNUC_UNUSED,
           guint id G_GNUC_UNUSED,
           const GValue *value G_GNUC_UNUSED,
           GParamSpec *pspec G_GNUC_UNUSED)
{
}

static void
limbo_get (GObject *object G_GNUC_UNUSED, guint id G_GNUC_UNUSED, GValue *value, GParamSpec *pspec)
{
  g_param_value_set_default (pspec, value);
}

static void
limbo_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  G_OBJECT_CLASS (klass)->set_property = limbo_set;
  G_OBJECT_CLASS (klass)->get_property = limbo_get;
}

/* The lookup waits for the pool's lock, so afterwards no thread is still listing @entry. */
void
gassoc_pool_hide (GParamSpec *entry)
{
  /* Atomic, here and below, because other threads are looking properties up. */
  g_atomic_pointer_set (&entry->owner_type, limbo);
  g_object_class_find_property (g_type_class_peek (limbo), "any");
}

/* Adds a hidden @pspec that is to be listed. Lookups go through a redirect, so it enters under a
 * name that no other has had: entries with one hash would slow the pool as they piled up. */
void
gassoc_pool_add_hidden (guint id, GParamSpec *pspec)
{
  static guint serial;
  static char unique[sizeof "listed-4294967295"];
  const char *name = pspec->name;

  g_snprintf (unique, sizeof unique, "listed-%u", serial++);
  pspec->name = unique;
  install_through_stand_in (g_type_class_peek (limbo), id, pspec);
  pspec->name = name;
  gassoc_pool_hide (pspec);
}

/* Gives a hidden @entry to the class of @type. A redirect leads to @target from now on, which must
 * have the same name, type and flags as its last. */
void
gassoc_pool_show (GParamSpec *entry, GType type, GParamSpec *target)
{
  if (entry != target)
    g_atomic_pointer_set (&G_PARAM_SPEC_OVERRIDE (entry)->overridden, g_param_spec_ref (target));
  gassoc_fence_all_threads ();
  g_atomic_pointer_set (&entry->owner_type, type);
}

/* GLib has no query for the size of an interface's structure. A type's node points to its data, in
 * the word before the quark of its name, and there the size follows the value table. */
static guint data_word;

gsize
gassoc_interface_get_size (GType iface)
{
  const gpointer *data = ((gpointer *const *) iface)[data_word];

  return *(const guint16 *) &data[1];
}

static gboolean
find_data_word (GType type)
{
  for (data_word = 0; data_word + 1 < parent_word; data_word++)
    if (*(const GQuark *) &((const GType *) type)[data_word + 1] == g_type_qname (type))
      return TRUE;

  return FALSE;
}

/* GType holds one recursive lock around every class_init, so a class_init is the way to take it.
 * But a class is initialised once, and a type is never freed. So what is initialised is a copy, on
 * the stack, of the node and the data of a type that never is. That type is a pspec's, which keeps
 * it out of every walk over object types. */

static thread_local GassocLockedFunc locked_func;
static thread_local gpointer locked_data;
static _Atomic (GType) lock_model;

static void
locked_class_init (gpointer klass G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  locked_func (locked_data);
}

/* A type's own value table lies right after its data, and so tells the size of that. */
static gsize
get_data_size (GType type)
{
  return (guintptr) g_type_value_table_peek (type) - ((const guintptr *) type)[data_word];
}

/* Runs @func while no other thread is initialising a class. The caller must hold no other lock. */
void
gassoc_with_class_lock (GassocLockedFunc func, gpointer data)
{
  GType model = lock_model;
  gpointer node[MAX_NODE_WORDS + 1] = {};
  gpointer node_data[MAX_NODE_WORDS];

  locked_func = func;
  locked_data = data;

  /* Until the trial has passed, each call costs a type. */
  if (model == G_TYPE_INVALID)
    {
      g_type_class_ref (register_throwaway (G_TYPE_PARAM, locked_class_init, NULL));
      return;
    }

  memcpy (node, (gpointer) model, (parent_word + 1) * sizeof (gpointer));
  node[data_word] = memcpy (node_data, node[data_word], get_data_size (model));
  g_free (g_type_class_ref ((GType) node));
}

/* The trial: a parent class gets a property from the class_init of its child, and loses it. */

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
is_listed (GObjectClass *klass, GParamSpec *pspec)
{
  guint n_pspecs;
  g_autofree GParamSpec **pspecs = g_object_class_list_properties (klass, &n_pspecs);

  while (n_pspecs > 0 && pspecs[n_pspecs - 1]->name != pspec->name)
    n_pspecs--;

  return n_pspecs > 0;
}

static gboolean
try_hiding (GObjectClass *child, GParamSpec *redirect, GParamSpec *pspec)
{
  gboolean is_hidden;

  limbo = register_throwaway (G_TYPE_OBJECT, limbo_class_init, NULL);
  g_type_class_ref (limbo);

  gassoc_pool_hide (redirect);
  is_hidden = g_object_class_find_property (child, pspec->name) == NULL;
  gassoc_pool_show (redirect, pspec->owner_type, pspec);

  return is_hidden && g_object_class_find_property (child, pspec->name) == pspec;
}

static gboolean
try_interface_size (void)
{
  /* GTypePlugin is the one interface that GObject has, and its data is made with it. */
  return find_data_word (G_TYPE_TYPE_PLUGIN) &&
         gassoc_interface_get_size (G_TYPE_TYPE_PLUGIN) == sizeof (GTypePluginClass);
}

static gboolean
try_lock_model (void)
{
  GType model = register_throwaway (G_TYPE_PARAM, locked_class_init, NULL);

  if (get_data_size (model) <= MAX_NODE_WORDS * sizeof (gpointer))
    lock_model = model;

  return lock_model == model;
}

static gboolean
run_trial (void)
{
  Trial trial = {};
  GType parent = register_throwaway (G_TYPE_OBJECT, NULL, NULL);
  GType child = register_throwaway (parent, trial_child_init, &trial);
  g_autoptr (GParamSpec) pspec = NULL;
  g_autoptr (GObject) object = NULL;
  GObjectClass *child_class;
  GObjectClass *klass;
  GParamSpec *redirect;
  gboolean value = FALSE;

  if (!make_stand_in_child (child) || gassoc_class_peek_begun (child) != NULL)
    return FALSE;

  child_class = g_type_class_ref (child);
  klass = g_type_class_peek_parent (child_class);
  pspec = g_param_spec_ref_sink (prepare_trial_class (klass, "gassoc-injected"));
  pspec->owner_type = parent;
  redirect = g_param_spec_override (pspec->name, pspec);

  has_properties_flags = install_through_stand_in (klass, TRIAL_ID, redirect);
  if (!trial.found_class || has_properties_flags == 0 ||
      trial.flags_after != (trial.flags_before | has_properties_flags) ||
      g_object_class_find_property (child_class, pspec->name) != pspec ||
      is_listed (child_class, pspec) || !try_hiding (child_class, redirect, pspec))
    return FALSE;

  object = g_object_new (child, pspec->name, TRUE, NULL);
  g_object_get (object, pspec->name, &value, NULL);

  return value && gassoc_object_try_notify_flag (object) && try_interface_size () &&
         try_lock_model ();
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
