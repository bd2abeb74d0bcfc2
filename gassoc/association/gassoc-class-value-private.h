/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-key-private.h"

gboolean
gassoc_class_value_check (GType type, GassocKey *key, const GassocKind *accessor, GError **error);
GObject *gassoc_class_value_prepare_write (GType type, GassocKey *key);
GType gassoc_class_holder_get_type_held (GObject *object);
