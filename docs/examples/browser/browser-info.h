/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

/* Gives GFileInfo the properties that browser.ui shows, sorts and filters by. */
void browser_info_ensure (void);
