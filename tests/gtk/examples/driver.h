/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "toolkit.h"

/* Each uses an example's window as a user would, and closes it. */

void drive_browser (gconstpointer window);
void drive_inbox (gconstpointer window);
void drive_menu_list (gconstpointer window);
