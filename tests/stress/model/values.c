/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The values that the model test stores, and the callbacks through which it re-enters the
 * library. */

#include "model.h"

#include <string.h>

#define MAX_NESTING 3

gboolean is_in_toggle;

static guint n_unheld; /* values that are alive and have no holder */
static guint nesting;
static gboolean is_quiet;
static GPtrArray *postponed;
static Value *permanent[N_KINDS];

/* Perhaps runs an operation, most often on the place that the interrupted one is at. */
void
values_reenter (Node *owner, guint k)
{
  Write *interrupted = pending;

  if (nesting == MAX_NESTING || is_quiet || model_pick (3) != 0)
    return;

  nesting++;
  pending = NULL;
  operate (owner, k);
  pending = interrupted;
  nesting--;
}

static void
reenter (void)
{
  gboolean is_near = pending != NULL && model_pick (4) != 0;

  values_reenter (is_near ? pending->owner : NULL, is_near ? pending->k : model_pick (N_KEYS));
}

static gboolean
is_being_acquired (Value *value)
{
  return pending != NULL && !pending->is_done && pending->entry.value == value;
}

static void
on_reference (Value *value)
{
  if (!is_being_acquired (value))
    model_commit ();
  reenter ();
}

static void
value_init (Value *value, Kind kind, gpointer address)
{
  *value = (Value){ .kind = kind, .address = address, .n_references = 1 };
  n_unheld++;
}

static void
value_freed (Value *value)
{
  model_commit ();
  g_assert_cmpuint (value->n_holders, ==, 0);
  n_unheld--;
}

void
value_hold (Value *value)
{
  n_unheld -= value->n_holders++ == 0;
}

void
value_unhold (Value *value)
{
  g_assert_cmpuint (value->n_holders, >, 0);
  n_unheld += --value->n_holders == 0;
}

static void
record_free (gpointer value)
{
  value_freed (value);
  g_free (value);
  reenter ();
}

/* A token is a value of the boxed and pointer kinds. Its reference is taken as late as possible. */
gpointer
token_ref (gpointer token)
{
  on_reference (token);
  ((Value *) token)->n_references++;

  return token;
}

void
token_unref (gpointer token)
{
  if (--((Value *) token)->n_references == 0)
    record_free (token);
}

GType
boxed_get_type (void)
{
  static GType type;

  if (type == G_TYPE_INVALID)
    type = g_boxed_type_register_static ("ModelToken", token_ref, token_unref);

  return type;
}

/* Returns a value with one real reference, and no holder. */
Value *
value_new (Kind kind)
{
  static guint64 serial;
  Value *value;

  if (kind == KIND_OBJECT)
    return &node_new ()->value;

  value = g_malloc (sizeof *value + sizeof serial);
  value_init (value, kind, value);

  if (kind == KIND_VARIANT)
    {
      serial++;
      value->address = g_variant_ref_sink (g_variant_new_from_data (
          G_VARIANT_TYPE_BYTESTRING, memcpy (value + 1, &serial, sizeof serial), sizeof serial,
          TRUE, record_free, value));
    }
  else if (kind == KIND_PARAM)
    {
      value->address = g_param_spec_ref_sink (g_param_spec_pointer ("model", NULL, NULL, 0));
      g_param_spec_set_qdata_full (value->address, g_quark_from_static_string ("model"), value,
                                   record_free);
    }

  return value;
}

/* The copy takes the original's place in the pending write. */
static gpointer
copy_pending (gpointer original G_GNUC_UNUSED)
{
  g_assert_false (pending->is_done);
  reenter ();
  pending->entry.value = value_new (pending->entry.value->kind);

  return pending->entry.value->address;
}

/* Strings are told apart by content, so there are just these few. */
Value *
value_string (guint number)
{
  static char texts[N_NUMBERS][8] = { "", "one", "two", "three" };
  static Value strings[N_NUMBERS];

  if (strings[number].address == NULL)
    strings[number] = (Value){ texts[number], KIND_STRING, 1, TRUE, 0 };

  return &strings[number];
}

Value *
value_permanent (Kind kind)
{
  return kind == KIND_STRING ? value_string (model_pick (N_NUMBERS)) : permanent[kind];
}

/* Drops a real reference of the test's own, along with the holder that stood for it. */
void
value_let_go (Value *value)
{
  /* Under GLib's lock on GWeakRefs, only the library can drop a last reference. */
  if (value->kind == KIND_OBJECT && is_in_toggle && test_ref_count (value->address) == 1)
    {
      g_ptr_array_add (postponed, value);
      return;
    }

  value_unhold (value);
  if (value->kind == KIND_OBJECT)
    g_object_unref (value->address);
  else if (value->kind == KIND_VARIANT)
    g_variant_unref (value->address);
  else if (value->kind == KIND_PARAM)
    g_param_spec_unref (value->address);
  else
    token_unref (value);
}

/* Ends a top-level operation. */
void
values_settle (void)
{
  while (postponed->len > 0)
    value_let_go (g_ptr_array_steal_index_fast (postponed, postponed->len - 1));

  is_quiet = FALSE;
  g_assert_cmpuint (n_unheld, ==, 0);
}

typedef GObjectClass NodeClass;

G_DEFINE_TYPE (Node, node, G_TYPE_OBJECT)

static void
node_dispose (GObject *object)
{
  Node *self = (Node *) object;

  model_commit ();
  self->is_dying = TRUE;
  model_value_dies (self);
  values_reenter (self, model_pick (N_KEYS));

  self->is_closed = TRUE;
  model_owner_releases (self, TRUE);
  G_OBJECT_CLASS (node_parent_class)->dispose (object);

  model_value_dies (self);
  self->is_dying = self->is_closed = FALSE;
}

static void
node_finalize (GObject *object)
{
  Node *self = (Node *) object;

  value_freed (&self->value);
  g_ptr_array_remove_fast (nodes, self);
  model_owner_releases (self, FALSE);
  G_OBJECT_CLASS (node_parent_class)->finalize (object);
}

static void
node_notify (GObject *object, GParamSpec *pspec)
{
  Node *self = (Node *) object;
  guint k = N_KEYS - 1;

  while (!g_str_equal (keys[k].property, pspec->name))
    k--;

  model_commit ();
  self->entries[k].n_notified++;
  self->entries[k].is_notifying = TRUE;
  values_reenter (self, k);
  self->entries[k].is_notifying = FALSE;
}

static void
node_class_init (NodeClass *klass)
{
  klass->dispose = node_dispose;
  klass->finalize = node_finalize;
  klass->notify = node_notify;
}

static void
node_init (Node *self)
{
  value_init (&self->value, KIND_OBJECT, self);
}

Node *
node_new (void)
{
  Node *node = g_object_new (node_get_type (), NULL);

  g_ptr_array_add (nodes, node);

  return node;
}

static void
toggled (gpointer data G_GNUC_UNUSED, GObject *object, gboolean is_last)
{
  Node *node = (Node *) object;
  gboolean was_in_toggle = is_in_toggle;
  gboolean is_acquired = !is_last && is_being_acquired (&node->value);

  if (!is_acquired)
    model_commit ();

  is_in_toggle = was_in_toggle || !is_last;
  node->n_uses++;
  reenter ();
  node->n_uses--;
  is_in_toggle = was_in_toggle;

  /* If this was a weak read, releases have been queued. They run wherever the library next sees
   * fit, so their callbacks would not tell how far a further operation has got. */
  is_quiet = is_quiet || (!is_last && !is_acquired);
}

Node *
node_new_kept (gboolean is_toggled)
{
  Node *node = node_new ();

  value_hold (&node->value);
  node->is_toggled = is_toggled;
  if (is_toggled)
    {
      g_object_add_toggle_ref (G_OBJECT (node), toggled, NULL);
      g_object_unref (node);
    }
  node->is_kept = TRUE;

  return node;
}

void
node_drop (Node *node)
{
  node->is_kept = FALSE;
  value_unhold (&node->value);

  if (node->is_toggled)
    g_object_remove_toggle_ref (G_OBJECT (node), toggled, NULL);
  else
    g_object_unref (node);
}

void
values_start (void)
{
  postponed = g_ptr_array_new ();
  gassoc_register_copier (node_get_type (), copy_pending);
  gassoc_register_copier (boxed_get_type (), copy_pending);

  for (Kind kind = KIND_OBJECT; kind < N_KINDS; kind++)
    {
      permanent[kind] = value_new (kind);
      permanent[kind]->is_permanent = TRUE;
      value_hold (permanent[kind]);
    }

  g_ptr_array_remove (nodes, permanent[KIND_OBJECT]->address);
}
