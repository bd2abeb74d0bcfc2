/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "toolkit.h"

/* Each uses an example's window, which is @data, as a user would, and closes it. */

void drive_browser (gconstpointer data);
void drive_form (gconstpointer data);
void drive_inbox (gconstpointer data);
void drive_menu_list (gconstpointer data);
void drive_start (gconstpointer data);
