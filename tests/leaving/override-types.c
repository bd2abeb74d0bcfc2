/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* For check-types.sh. As it stands it compiles, in C and in C++. */

#include <gassoc/gassoc.h>

#ifndef FUNC_PARAMETERS
#define FUNC_PARAMETERS GObject *, GParamSpec *
#endif
#ifndef FUNC_RESULT
#define FUNC_RESULT void
#endif
#ifndef NEXT_PARAMETERS
#define NEXT_PARAMETERS GObject *, GParamSpec *
#endif
#ifndef NEXT
#define NEXT &next
#endif

FUNC_RESULT func (FUNC_PARAMETERS);
void (*next) (NEXT_PARAMETERS);

void
add (GassocCategory *category)
{
  GASSOC_OVERRIDE (category, G_TYPE_OBJECT, GObjectClass, notify, func, NEXT);
}
