/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gmodule.h>

/* What the program asks of a plug-in. */
G_MODULE_EXPORT gboolean plugin_enable (GError **error);
G_MODULE_EXPORT gboolean plugin_disable (GError **error);
