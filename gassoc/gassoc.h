/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#define GASSOC_INSIDE

#include <gassoc/gassoc-association.h>
#include <gassoc/gassoc-category.h>
#include <gassoc/gassoc-class-value.h>
#include <gassoc/gassoc-debug.h>
#include <gassoc/gassoc-define.h>
#include <gassoc/gassoc-error.h>
#include <gassoc/gassoc-key.h>
#include <gassoc/gassoc-method.h>
#include <gassoc/gassoc-override.h>
#include <gassoc/gassoc-policy.h>
#include <gassoc/gassoc-property.h>
#include <gassoc/gassoc-protocol.h>
#include <gassoc/gassoc-scalar.h>
#include <gassoc/gassoc-script.h>
#include <gassoc/gassoc-signal.h>
#include <gassoc/gassoc-version.h>

#undef GASSOC_INSIDE
