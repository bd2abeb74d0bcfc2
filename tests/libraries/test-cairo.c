/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "checks.h"

#include <cairo.h>

/* An image surface starts with a pointer to its backend, which starts with a zero. */
static void
test_surface_is_no_object (void)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 1, 1);

  test_assert_is_no_object (surface);
  g_assert_cmpuint (cairo_surface_get_reference_count (surface), ==, 1);
  cairo_surface_destroy (surface);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cairo/surface-is-no-object", test_surface_is_no_object);

  return g_test_run ();
}
