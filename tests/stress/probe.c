/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "probe.h"

#include "support.h"

#include <stdatomic.h>

#define ALIVE 0x600dcafeU

typedef GObjectClass ProbeClass;

/* Relaxed throughout: ordering threads here would hide the library's races from ThreadSanitizer. */
static atomic_int n_alive;

G_DEFINE_TYPE (Probe, probe, G_TYPE_OBJECT)

static void
run_hook (Probe *self, ProbeHook hook)
{
  probe_assert_alive (self);
  if (hook != NULL)
    hook (self);
}

static void
probe_dispose (GObject *object)
{
  Probe *self = (Probe *) object;

  run_hook (self, self->before_dispose);
  G_OBJECT_CLASS (probe_parent_class)->dispose (object);
  run_hook (self, self->after_dispose);
}

static void
probe_finalize (GObject *object)
{
  Probe *self = (Probe *) object;

  run_hook (self, self->before_finalize);
  self->magic = 0;
  atomic_fetch_sub_explicit (&n_alive, 1, memory_order_relaxed);
  G_OBJECT_CLASS (probe_parent_class)->finalize (object);
}

static gpointer
probe_copy (gpointer original)
{
  probe_assert_alive (original);

  return probe_new ();
}

static void
probe_class_init (ProbeClass *klass)
{
  klass->dispose = probe_dispose;
  klass->finalize = probe_finalize;
  gassoc_register_copier (G_TYPE_FROM_CLASS (klass), probe_copy);
}

static void
probe_init (Probe *self)
{
  self->magic = ALIVE;
  atomic_fetch_add_explicit (&n_alive, 1, memory_order_relaxed);
}

Probe *
probe_new_of_type (GType type)
{
  return g_object_new (type, NULL);
}

Probe *
probe_new (void)
{
  return probe_new_of_type (PROBE_TYPE);
}

/* Makes a subtype with the injected property "test-link", whose values are probes. */
GType
probe_type_new_with_property (GassocPolicy policy, GassocKey **key)
{
  GType type = test_type_new (PROBE_TYPE, NULL, G_TYPE_FLAG_NONE);
  GassocCategory *category = gassoc_category_new ("test", type);

  *key = gassoc_category_add (category, "test-link", PROBE_TYPE, NULL, policy);
  test_install (category);

  return type;
}

gpointer
probe_factory (GObject *object G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return probe_new ();
}

void
probe_assert_alive (gconstpointer probe)
{
  g_assert_cmphex (((const Probe *) probe)->magic, ==, ALIVE);
}

/* Checks and drops an owned probe, which may be NULL. */
void
probe_consume (gpointer probe)
{
  if (probe == NULL)
    return;

  probe_assert_alive (probe);
  g_object_unref (probe);
}

int
probe_count (void)
{
  return atomic_load_explicit (&n_alive, memory_order_relaxed);
}
