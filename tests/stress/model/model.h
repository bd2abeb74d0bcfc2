/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "stress.h"

/* A plain model of associations, which is kept in step with the library and checked against it.
 *
 * Accounting: each value counts the holders that it has in the model. One that the library frees
 * while it has a holder, or keeps between top-level operations without one, fails the test.
 *
 * Re-entry: any callback may run further operations, so the model must know at each callback
 * whether the interrupted write has happened. A write is therefore *pending* during its call.
 * Callbacks that acquire its value leave it so; any other, or the call's return, commits it. */

typedef enum
{
  KIND_SCALAR,
  KIND_STRING,
  KIND_OBJECT,
  KIND_BOXED,
  KIND_POINTER,   /* with a copy and a free function */
  KIND_TAKE_ONLY, /* with a free function */
  KIND_RAW,       /* with neither */
  KIND_VARIANT,
  KIND_PARAM,
  N_KINDS,
} Kind;

typedef struct
{
  GassocKey *key;
  Kind kind;
  const char *property; /* NULL for a plain key */
} Key;

#define N_KEYS 29
#define DEFAULT_NUMBER 2 /* of the scalar and string properties; those values are small numbers */
#define N_NUMBERS 4

typedef struct _Node Node;

typedef struct
{
  gpointer address; /* what the library sees */
  Kind kind;
  guint n_holders;
  gboolean is_permanent; /* never freed, so it may be assigned */
  guint n_references;    /* the real ones, for the kinds whose address is this structure */
} Value;

typedef struct
{
  gboolean is_stored;
  GassocPolicy policy;
  Value *value; /* NULL for a scalar, or a property's NULL */
  guint number; /* for a scalar */
  Node *dying;  /* the weak value, while it is in dispose and so neither dead nor alive */
  gboolean is_notifying;
  guint min_notified, max_notified, n_notified;
} Entry;

/* An object: a value and, unless it has a toggle reference, an owner. */
struct _Node
{
  GObject parent;
  Value value;
  gboolean is_kept; /* the test has a lasting reference */
  gboolean is_toggled;
  gboolean is_dying;  /* in dispose: not to be used as a value */
  gboolean is_closed; /* further on in dispose: nor as an owner */
  guint n_uses;       /* by operations that are under way, for which it must stay as it is */
  guint n_freezes;
  Entry entries[N_KEYS];
};

typedef enum
{
  WHEN_ALWAYS,
  WHEN_ABSENT,
  WHEN_EXPECTED,
  WHEN_ALL_KEYS, /* gassoc_remove_all() */
} When;

typedef struct
{
  Node *owner;
  guint k;
  Entry entry;
  When when;
  gconstpointer expected;
  guint n_freezes; /* of its owner, by its own call */
  gboolean is_done;
  gboolean succeeded;
} Write;

/* model.c: the reference */
extern Key keys[N_KEYS];
extern GPtrArray *nodes;
extern Write *pending;

guint model_pick (guint n);
void model_start (guint32 seed);
void model_commit (void);
gboolean model_entry_owns (const Entry *entry);
void model_value_dies (Node *node);
void model_owner_releases (Node *node, gboolean only_objects);
gboolean model_is_settled (void);
void model_check (void);

/* values.c: the real values, and their callbacks */
extern gboolean is_in_toggle;

GType node_get_type (void);
GType boxed_get_type (void);
gpointer token_ref (gpointer token);
void token_unref (gpointer token);
Node *node_new (void);
Node *node_new_kept (gboolean is_toggled);
void node_drop (Node *node);
Value *value_new (Kind kind);
Value *value_permanent (Kind kind);
Value *value_string (guint number);
void value_hold (Value *value);
void value_unhold (Value *value);
void value_let_go (Value *value);
void values_start (void);
void values_settle (void);
void values_reenter (Node *owner, guint k);

/* scalars.c */
void scalar_to_value (guint number, GValue *value);
void scalar_assert_value (const GValue *value, guint number);
void scalar_set (Node *owner, GassocKey *key, guint number);
void scalar_assert (Node *owner, GassocKey *key, guint number);

/* class-values.c */
void test_class_values (void);

/* operations.c */
void operate (Node *owner, guint k);
