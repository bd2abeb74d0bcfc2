/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "misuse.c" // NOLINT(bugprone-suspicious-include)
