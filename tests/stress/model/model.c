/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The reference: what each owner should hold, and how often it should have notified. */

#include "model.h"

Key keys[N_KEYS];
GPtrArray *nodes;
Write *pending;

static guint64 random_state;

/* Cheaper than GRand, which would take a good part of the run. */
guint
model_pick (guint n)
{
  random_state = random_state * G_GUINT64_CONSTANT (6364136223846793005) + 1;

  return (guint) (((random_state >> 32) * n) >> 32);
}

static void
make_keys (void)
{
  GassocCategory *category = gassoc_category_new ("model", node_get_type ());
  g_auto (GValue) number = G_VALUE_INIT;
  g_auto (GValue) text = G_VALUE_INIT;
  const struct
  {
    Kind kind;
    GassocPolicy policy;
    GType type;
    const char *property;
    const GValue *default_value;
  } table[N_KEYS] = {
#define PLAIN(kind, type) { kind, GASSOC_POLICY_ASSIGN, type, NULL, NULL }
    PLAIN (KIND_SCALAR, G_TYPE_BOOLEAN),
    PLAIN (KIND_SCALAR, G_TYPE_INT),
    PLAIN (KIND_SCALAR, G_TYPE_UINT64),
    PLAIN (KIND_SCALAR, G_TYPE_DOUBLE),
    PLAIN (KIND_SCALAR, G_TYPE_UINT),
    PLAIN (KIND_SCALAR, G_TYPE_INT64),
    PLAIN (KIND_SCALAR, G_TYPE_FLOAT),
    PLAIN (KIND_SCALAR, G_TYPE_FILE_TYPE),
    PLAIN (KIND_SCALAR, G_TYPE_FILE_COPY_FLAGS),
    PLAIN (KIND_STRING, G_TYPE_STRING),
    PLAIN (KIND_OBJECT, G_TYPE_OBJECT),
    PLAIN (KIND_OBJECT, G_TYPE_OBJECT),
    PLAIN (KIND_OBJECT, node_get_type ()),
    PLAIN (KIND_BOXED, boxed_get_type ()),
    PLAIN (KIND_POINTER, G_TYPE_POINTER),
    PLAIN (KIND_TAKE_ONLY, G_TYPE_POINTER),
    PLAIN (KIND_RAW, G_TYPE_POINTER),
    PLAIN (KIND_VARIANT, G_TYPE_VARIANT),
    PLAIN (KIND_PARAM, G_TYPE_PARAM),
#undef PLAIN
    { KIND_SCALAR, GASSOC_POLICY_ASSIGN, G_TYPE_INT, "model-int", &number },
    { KIND_STRING, GASSOC_POLICY_COPY, G_TYPE_STRING, "model-string", &text },
    { KIND_OBJECT, GASSOC_POLICY_RETAIN, G_TYPE_OBJECT, "model-retained", NULL },
    { KIND_OBJECT, GASSOC_POLICY_RETAIN_NONATOMIC, G_TYPE_OBJECT, "model-nonatomic", NULL },
    { KIND_OBJECT, GASSOC_POLICY_COPY, node_get_type (), "model-copied", NULL },
    { KIND_OBJECT, GASSOC_POLICY_WEAK, G_TYPE_OBJECT, "model-weak", NULL },
    { KIND_OBJECT, GASSOC_POLICY_WEAK, G_TYPE_OBJECT, "model-other-weak", NULL },
    { KIND_BOXED, GASSOC_POLICY_RETAIN, boxed_get_type (), "model-boxed", NULL },
    { KIND_RAW, GASSOC_POLICY_ASSIGN, G_TYPE_POINTER, "model-pointer", NULL },
    { KIND_VARIANT, GASSOC_POLICY_RETAIN, G_TYPE_VARIANT, "model-variant", NULL },
  };

  scalar_to_value (DEFAULT_NUMBER, g_value_init (&number, G_TYPE_INT));
  g_value_set_string (g_value_init (&text, G_TYPE_STRING), value_string (DEFAULT_NUMBER)->address);

  for (guint k = 0; k < N_KEYS; k++)
    {
      Kind kind = table[k].kind;

      keys[k] = (Key){ NULL, kind, table[k].property };
      if (table[k].property != NULL)
        keys[k].key = gassoc_category_add (category, table[k].property, table[k].type,
                                           table[k].default_value, table[k].policy);
      else if (kind == KIND_POINTER || kind == KIND_TAKE_ONLY)
        keys[k].key =
            gassoc_key_new_pointer ("model", kind == KIND_POINTER ? token_ref : NULL, token_unref);
      else
        keys[k].key = gassoc_key_new ("model", table[k].type);
    }

  test_install (category);
}

void
model_start (guint32 seed)
{
  random_state = seed;
  nodes = g_ptr_array_new ();
  values_start ();
  make_keys ();
}

gboolean
model_entry_owns (const Entry *entry)
{
  return entry->value != NULL && entry->policy != GASSOC_POLICY_ASSIGN &&
         entry->policy != GASSOC_POLICY_WEAK;
}

static void
store (Entry *entry, const Entry *next)
{
  if (model_entry_owns (next))
    value_hold (next->value);
  if (model_entry_owns (entry))
    value_unhold (entry->value);

  entry->is_stored = next->is_stored;
  entry->policy = next->policy;
  entry->value = next->value;
  entry->number = next->number;
  entry->dying = NULL;
}

/* Equal for two entries just if the property reads the same. */
static gsize
reading (guint k, const Entry *entry)
{
  if (keys[k].kind == KIND_SCALAR)
    return entry->is_stored ? entry->number : DEFAULT_NUMBER;
  if (keys[k].kind == KIND_STRING && !entry->is_stored)
    return (gsize) value_string (DEFAULT_NUMBER);

  return (gsize) entry->value;
}

/* GLib merges a property's notifications while an outer call has frozen them or is emitting one. */
static void
expect_notify (Node *owner, Entry *entry, gboolean is_certain, guint n_own_freezes)
{
  entry->min_notified += is_certain && owner->n_freezes == n_own_freezes && !entry->is_notifying;
  entry->max_notified++;
}

static void
write_entry (const Write *write, guint k)
{
  Node *owner = write->owner;
  const Entry *next = &write->entry;
  Entry *entry = &owner->entries[k];
  gboolean changes = reading (k, entry) != reading (k, next);

  if (keys[k].property != NULL && (changes || (keys[k].kind == KIND_BOXED && next->value != NULL)))
    expect_notify (owner, entry, changes, write->n_freezes);

  store (entry, next);
}

static gboolean
is_due (const Write *write)
{
  const Entry *entry = &write->owner->entries[write->k];
  gconstpointer stored = entry->value != NULL ? entry->value->address : NULL;

  if (write->when == WHEN_ABSENT)
    return !entry->is_stored;

  return write->when != WHEN_EXPECTED || stored == write->expected;
}

void
model_commit (void)
{
  Write *write = pending;

  if (write == NULL || write->is_done)
    return;

  write->is_done = TRUE;
  write->succeeded = is_due (write);

  for (guint k = 0; write->when == WHEN_ALL_KEYS && k < N_KEYS; k++)
    write_entry (write, k);
  if (write->when != WHEN_ALL_KEYS && write->succeeded)
    write_entry (write, write->k);
}

/* Called as the dispose of @node begins, and again as it ends. In between, the library empties the
 * weak slots in an order of its own, and operations leave them alone. */
void
model_value_dies (Node *node)
{
  for (guint i = 0; i < nodes->len; i++)
    for (guint k = 0; k < N_KEYS; k++)
      {
        Node *owner = nodes->pdata[i];
        Entry *entry = &owner->entries[k];

        if (entry->dying == node)
          entry->dying = NULL;
        else if (entry->policy == GASSOC_POLICY_WEAK && entry->value == &node->value)
          {
            if (keys[k].property != NULL)
              expect_notify (owner, entry, TRUE, 0);
            store (entry, &(Entry){ 0 });
            entry->dying = node;
          }
      }
}

void
model_owner_releases (Node *node, gboolean only_objects)
{
  for (guint k = 0; k < N_KEYS; k++)
    if (!only_objects || (keys[k].kind == KIND_OBJECT && model_entry_owns (&node->entries[k])))
      store (&node->entries[k], &(Entry){ 0 });
}

/* Whether no object is in dispose. */
gboolean
model_is_settled (void)
{
  for (guint i = 0; i < nodes->len; i++)
    if (((Node *) nodes->pdata[i])->is_dying)
      return FALSE;

  return TRUE;
}

/* Checks one object's references and notifications, between top-level operations. */
void
model_check (void)
{
  Node *node = nodes->pdata[model_pick (nodes->len)];

  g_assert_cmpuint (test_ref_count (node), ==, node->value.n_holders);

  for (guint k = 0; k < N_KEYS; k++)
    {
      Entry *entry = &node->entries[k];

      if (entry->n_notified < entry->min_notified || entry->n_notified > entry->max_notified)
        g_error ("%s notified %u times, not %u to %u", keys[k].property, entry->n_notified,
                 entry->min_notified, entry->max_notified);
      entry->n_notified = entry->min_notified = entry->max_notified = 0;
    }
}
