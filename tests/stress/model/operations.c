/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Each call of the library, made on the real owner and on the model alike. */

#include "model.h"

/* An operation is given a write that removes the value at its place, and changes it to suit. */
typedef void (*Operation) (Write *write);

static const Key *
key_of (const Write *write)
{
  return &keys[write->k];
}

static Entry *
entry_of (const Write *write)
{
  return &write->owner->entries[write->k];
}

static gpointer
address_of (const Value *value)
{
  return value != NULL ? value->address : NULL;
}

/* Runs a call with @write pending, and then commits that. */
#define WITH_PENDING(write, ...) \
  G_STMT_START                   \
  {                              \
    pending = (write);           \
    __VA_ARGS__;                 \
    model_commit ();             \
    pending = NULL;              \
  }                              \
  G_STMT_END

static gboolean
can_copy (const Key *key)
{
  return key->kind != KIND_TAKE_ONLY && key->kind != KIND_RAW;
}

/* What a read should give. */
static Value *
expected_value (const Write *write)
{
  gboolean has_default = key_of (write)->property != NULL && key_of (write)->kind == KIND_STRING;

  return has_default && !entry_of (write)->is_stored ? value_string (DEFAULT_NUMBER)
                                                     : entry_of (write)->value;
}

static guint
expected_number (const Write *write)
{
  if (entry_of (write)->is_stored)
    return entry_of (write)->number;

  return key_of (write)->property != NULL ? DEFAULT_NUMBER : 0;
}

static void
assert_is (const Value *value, gconstpointer found)
{
  if (value != NULL && value->kind == KIND_STRING)
    g_assert_cmpstr (found, ==, value->address);
  else
    g_assert_true (found == address_of (value));
}

/* The result of a read has a holder from before the call, so it must outlast any callback. */
static Value *
anticipate (Value *value)
{
  if (value != NULL)
    value_hold (value);

  return value;
}

static void
consume (Value *value, gpointer found, gboolean is_owned)
{
  assert_is (value, found);
  if (value == NULL)
    return;

  if (is_owned && value->kind == KIND_STRING)
    g_free (found);

  if (is_owned && value->kind != KIND_STRING)
    value_let_go (value);
  else
    value_unhold (value);
}

static GassocPolicy
choose_policy (const Key *key)
{
  static const GassocPolicy policies[] = {
    GASSOC_POLICY_ASSIGN,         GASSOC_POLICY_RETAIN, GASSOC_POLICY_RETAIN_NONATOMIC,
    GASSOC_POLICY_COPY_NONATOMIC, GASSOC_POLICY_COPY,   GASSOC_POLICY_WEAK,
    GASSOC_POLICY_WEAK,
  };

  if (key->property != NULL || !can_copy (key))
    return gassoc_key_get_policy (key->key);

  return policies[model_pick (key->kind == KIND_OBJECT ? 7 : 5)];
}

static Value *
choose_kept_node (const Write *write)
{
  Node *node = nodes->pdata[model_pick (nodes->len)];

  if (!node->is_kept || node->is_dying ||
      (node == write->owner && write->entry.policy != GASSOC_POLICY_WEAK))
    return NULL;

  return &node->value;
}

/* The value that a set is given, and how the test keeps it alive meanwhile. */
typedef struct
{
  gpointer address;
  Value *owned;
  Node *used;
} Operand;

static Operand
choose_operand (Write *write)
{
  const Key *key = key_of (write);
  Value *stored = entry_of (write)->value;
  Operand operand = { 0 };
  Value *value = NULL;

  write->entry.policy = choose_policy (key);

  if (model_pick (8) == 0)
    value = NULL;
  else if (write->entry.policy == GASSOC_POLICY_ASSIGN || key->kind == KIND_STRING)
    value = value_permanent (key->kind);
  else if (key->kind == KIND_OBJECT && (value = choose_kept_node (write)) != NULL)
    (operand.used = value->address)->n_uses++;
  else if (stored != NULL && stored != &write->owner->value && !stored->is_permanent &&
           model_pick (3) == 0)
    {
      /* Store again what is there, which the dup's callbacks may displace. */
      value = operand.owned = anticipate (stored);
      assert_is (value, gassoc_dup (write->owner, key->key));
    }
  else
    value = operand.owned = anticipate (value_new (key->kind));

  write->entry.value = value;
  write->entry.is_stored = value != NULL || key->property != NULL;
  operand.address = address_of (value);

  return operand;
}

static void
operand_clear (Operand operand)
{
  if (operand.used != NULL)
    operand.used->n_uses--;
  if (operand.owned != NULL)
    value_let_go (operand.owned);
}

static void
choose_number (Write *write)
{
  write->entry = (Entry){ .is_stored = TRUE, .number = model_pick (N_NUMBERS) };
}

static void
do_set (Write *write)
{
  Operand operand;

  if (key_of (write)->kind == KIND_SCALAR)
    {
      choose_number (write);
      WITH_PENDING (write, scalar_set (write->owner, key_of (write)->key, write->entry.number));
      return;
    }

  operand = choose_operand (write);
  WITH_PENDING (
      write, gassoc_set (write->owner, key_of (write)->key, operand.address, write->entry.policy));
  operand_clear (operand);
}

/* The GValue borrows what it holds, so that making it runs no callback. */
static void
do_set_value (Write *write)
{
  const Key *key = key_of (write);
  GValue value = G_VALUE_INIT;
  Operand operand = { 0 };

  g_value_init (&value, gassoc_key_get_value_type (key->key));
  if (key->kind == KIND_SCALAR)
    {
      choose_number (write);
      scalar_to_value (write->entry.number, &value);
    }
  else
    {
      operand = choose_operand (write);
      value.data[0].v_pointer = operand.address;
    }

  if (key->property != NULL && model_pick (2) == 0)
    {
      write->n_freezes = 1;
      write->owner->n_freezes++;
      WITH_PENDING (write, g_object_set_property (G_OBJECT (write->owner), key->property, &value));
      write->owner->n_freezes--;
    }
  else
    WITH_PENDING (
        write, gassoc_set_value (G_OBJECT (write->owner), key->key, &value, write->entry.policy));

  operand_clear (operand);
}

static void
do_compare_and_set (Write *write)
{
  Operand operand = choose_operand (write);
  gboolean succeeded;

  write->when = WHEN_EXPECTED;
  if (model_pick (4) != 0)
    write->expected = address_of (entry_of (write)->value);
  else if (model_pick (2) == 0)
    write->expected = value_permanent (key_of (write)->kind)->address;

  WITH_PENDING (write, succeeded = gassoc_compare_and_set (write->owner, key_of (write)->key,
                                                           write->expected, operand.address,
                                                           write->entry.policy));
  g_assert_cmpint (succeeded, ==, write->succeeded);
  operand_clear (operand);
}

static gboolean
can_take (const Key *key)
{
  GassocPolicy policy = gassoc_key_get_policy (key->key);

  return key->kind != KIND_RAW && policy != GASSOC_POLICY_WEAK;
}

/* Returns a value for the library to adopt. */
static gpointer
make_value (Write *write)
{
  Kind kind = key_of (write)->kind;
  Value *value = kind == KIND_STRING ? value_permanent (kind) : value_new (kind);

  write->entry = (Entry){ .is_stored = TRUE, .policy = GASSOC_POLICY_RETAIN, .value = value };

  return kind == KIND_STRING ? g_strdup (value->address) : value->address;
}

static void
do_take (Write *write)
{
  if (can_take (key_of (write)))
    WITH_PENDING (write, gassoc_take (write->owner, key_of (write)->key, make_value (write)));
  else
    do_set (write);
}

static gpointer
factory (GObject *object G_GNUC_UNUSED, gpointer data)
{
  Write *write = data;

  g_assert_false (entry_of (write)->is_stored);
  values_reenter (write->owner, write->k);
  write->is_done = FALSE;

  return make_value (write);
}

static void
do_ensure (Write *write)
{
  gboolean was_stored = entry_of (write)->is_stored;
  gpointer found;

  if (!can_take (key_of (write)))
    {
      do_compare_and_set (write);
      return;
    }

  write->when = WHEN_ABSENT;
  write->is_done = TRUE;
  WITH_PENDING (write, found = gassoc_ensure (write->owner, key_of (write)->key, factory, write));
  g_assert_cmpint (write->entry.is_stored, ==, !was_stored);
  assert_is (entry_of (write)->value, found);
}

static void
do_get (Write *write)
{
  g_assert_cmpint (gassoc_has (write->owner, key_of (write)->key), ==, entry_of (write)->is_stored);

  if (key_of (write)->kind == KIND_SCALAR)
    scalar_assert (write->owner, key_of (write)->key, expected_number (write));
  else
    assert_is (expected_value (write), gassoc_get (write->owner, key_of (write)->key));
}

/* A read writes nothing, but its callbacks should still find their way to its place. */
static void
do_dup (Write *write)
{
  Value *value;
  gpointer found;

  if (!can_copy (key_of (write)))
    {
      do_get (write);
      return;
    }

  value = anticipate (expected_value (write));
  write->is_done = TRUE;
  WITH_PENDING (write, found = gassoc_dup (write->owner, key_of (write)->key));
  consume (value, found, TRUE);
}

static void
do_get_value (Write *write)
{
  const Key *key = key_of (write);
  gboolean is_copied = key->kind != KIND_POINTER && can_copy (key);
  Value *value = anticipate (expected_value (write));
  GValue found = G_VALUE_INIT;

  write->is_done = TRUE;
  if (key->property != NULL && model_pick (2) == 0)
    WITH_PENDING (write, g_object_get_property (G_OBJECT (write->owner), key->property, &found));
  else
    WITH_PENDING (write, gassoc_get_value (G_OBJECT (write->owner), key->key, &found));

  if (key->kind == KIND_SCALAR)
    scalar_assert_value (&found, expected_number (write));
  else
    consume (value, g_value_peek_pointer (&found), is_copied);
}

static void
do_steal (Write *write)
{
  Value *value = expected_value (write);
  gboolean is_owned = can_copy (key_of (write));
  gpointer found;

  /* An assigned pointer that cannot be copied would be refused. */
  if (key_of (write)->kind == KIND_TAKE_ONLY)
    {
      is_owned = TRUE;
      if (value != NULL && !model_entry_owns (entry_of (write)))
        {
          do_take (write);
          return;
        }
    }

  anticipate (value);
  WITH_PENDING (write, found = gassoc_steal (write->owner, key_of (write)->key));
  consume (value, found, is_owned);
}

static void
do_remove (Write *write)
{
  gboolean was_stored = entry_of (write)->is_stored;
  gboolean removed;

  WITH_PENDING (write, removed = gassoc_remove (write->owner, key_of (write)->key));
  g_assert_cmpint (removed, ==, was_stored);
}

static void
do_remove_all (Write *write)
{
  write->when = WHEN_ALL_KEYS;
  WITH_PENDING (write, gassoc_remove_all (write->owner));
}

static void
do_list_keys (Write *write)
{
  g_autofree GassocKey **listed = gassoc_list_keys (write->owner, NULL);
  guint n = 0;

  for (guint k = 0; k < N_KEYS; k++)
    if (write->owner->entries[k].is_stored)
      g_assert_true (listed[n++] == keys[k].key);
  g_assert_null (listed[n]);
}

/* The model stays as it is, and so must the owner. */
static void
do_refused_set (Write *write)
{
  assert_refused ("*policy*",
                  gassoc_set_value (G_OBJECT (write->owner), key_of (write)->key, NULL, 2));
}

static void
do_dispose (Write *write)
{
  g_object_run_dispose (G_OBJECT (write->owner));
}

static void
do_drop (Write *write G_GNUC_UNUSED)
{
  Node *node = nodes->pdata[model_pick (nodes->len)];

  if (node->is_kept && node->n_uses == 0)
    node_drop (node);
}

static Operation
choose_operation (const Write *write)
{
  static const Operation for_pointers[] = { do_take, do_compare_and_set, do_ensure, do_dup,
                                            do_steal };
  static const Operation for_all[] = {
    do_set, do_set, do_set_value, do_get, do_get_value, do_remove
  };
  guint rare = model_pick (100);
  guint n = model_pick (G_N_ELEMENTS (for_all) + G_N_ELEMENTS (for_pointers));

  if (rare < 2 && model_is_settled ())
    return rare == 0 ? do_remove_all : do_list_keys;
  if (rare == 2 && model_is_settled () && !is_in_toggle && write->owner->n_uses == 0)
    return do_dispose;
  if (rare == 3 && !is_in_toggle)
    return do_drop;
  if (rare == 4)
    return do_refused_set;

  if (n < G_N_ELEMENTS (for_all) || key_of (write)->kind == KIND_SCALAR)
    return for_all[n % G_N_ELEMENTS (for_all)];

  return for_pointers[n - G_N_ELEMENTS (for_all)];
}

/* Runs a random operation at a place, unless that is closed. With no @owner it picks one. */
void
operate (Node *owner, guint k)
{
  Write write = { .k = k };

  if (owner == NULL && nodes->len > 0)
    owner = nodes->pdata[model_pick (nodes->len)];
  if (owner == NULL || owner->is_closed || owner->is_toggled || owner->entries[k].dying != NULL)
    return;

  write.owner = g_object_ref (owner);
  value_hold (&owner->value);
  choose_operation (&write) (&write);
  value_let_go (&owner->value);
  stress_count (1);
}
