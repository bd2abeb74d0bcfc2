/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

GType gassoc_class_holder_get_type_held (GObject *object);
