/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gassoc/gassoc.h>

/* An object that is counted, shows whether it is alive, and can run a test's code as it dies. */

#define PROBE_TYPE (probe_get_type ())

typedef struct _Probe Probe;
typedef void (*ProbeHook) (Probe *probe);

struct _Probe
{
  GObject parent;
  guint magic;
  ProbeHook before_dispose; /* that is, before GObject's own */
  ProbeHook after_dispose;
  ProbeHook before_finalize;
  gpointer data;
};

GType probe_get_type (void);
Probe *probe_new (void);
Probe *probe_new_of_type (GType type);
GType probe_type_new_with_property (GassocPolicy policy, GassocKey **key);
gpointer probe_factory (GObject *object, gpointer data);
void probe_assert_alive (gconstpointer probe);
void probe_consume (gpointer probe);
int probe_count (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Probe, g_object_unref)
