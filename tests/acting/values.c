/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "values.h"

GValue values[N_VALUES];

gboolean
is_value (const GValue *value, int number)
{
  const GValue *known = &values[number];

  if (G_VALUE_HOLDS_INT (value))
    return g_value_get_int (value) == g_value_get_int (known);
  if (G_VALUE_HOLDS_STRING (value))
    return g_strcmp0 (g_value_get_string (value), g_value_get_string (known)) == 0;

  return g_value_peek_pointer (value) == g_value_peek_pointer (known);
}

int
number_of (const GValue *value)
{
  for (int i = 0; i < N_VALUES; i++)
    if (is_value (value, i))
      return i;

  g_assert_not_reached ();
}

void
make_value (GType type, int number)
{
  GValue *value = &values[number];

  *value = (GValue) G_VALUE_INIT;
  g_value_init (value, type);

  if (type == G_TYPE_INT)
    g_value_set_int (value, 5 - number);
  else if (number > 0 && type == G_TYPE_STRING)
    g_value_take_string (value, g_strdup_printf ("%d", number));
  else if (number > 0 && type == G_TYPE_OBJECT)
    g_value_take_object (value, test_object_new ());
  else if (number > 0)
    g_value_set_pointer (value, value);
}
