/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The header, and what each of its macros expands to, is C++ too. */

#include <gassoc/gassoc.h>

#include <vector>

using Numbers = std::vector<int>;

static int n_freed;

static Numbers *
copy_numbers (const Numbers *numbers)
{
  return new Numbers (*numbers);
}

static void
free_numbers (Numbers *numbers)
{
  n_freed++;
  delete numbers;
}

/* clang-format off */
static GASSOC_DEFINE_KEY (note, note, G_TYPE_STRING)
static GASSOC_DEFINE_POINTER_KEY (numbers, numbers, copy_numbers, free_numbers)

GASSOC_DEFINE_CATEGORY (CxxObject, cxx_object, "cxx", G_TYPE_OBJECT)
{
  gassoc_category_add (category, "cxx-title", G_TYPE_STRING, nullptr, GASSOC_POLICY_COPY);
  gassoc_category_add (category, "cxx-count", G_TYPE_INT, nullptr, GASSOC_POLICY_ASSIGN);
  gassoc_category_add (category, "cxx-policy", GASSOC_TYPE_POLICY, nullptr, GASSOC_POLICY_ASSIGN);
}

GASSOC_DEFINE_ACCESSORS (cxx_object, title, "cxx-title", GObject *, const char *, pointer)
GASSOC_DEFINE_ACCESSORS (cxx_object, count, "cxx-count", GObject *, int, int)
GASSOC_DEFINE_ACCESSORS (cxx_object, policy, "cxx-policy", GObject *, GassocPolicy, enum)
/* clang-format on */

int
main ()
{
  auto *object = static_cast<GObject *> (g_object_new (G_TYPE_OBJECT, nullptr));
  const Numbers numbers{ 1, 2, 3 };

  gassoc_set (object, note_key (), "note", GASSOC_POLICY_COPY);
  g_assert_cmpstr (static_cast<const char *> (gassoc_get (object, note_key ())), ==, "note");
  gassoc_set (object, numbers_key (), &numbers, GASSOC_POLICY_COPY);
  g_assert_true (*static_cast<Numbers *> (gassoc_get (object, numbers_key ())) == numbers);

  cxx_object_set_title (object, "title");
  cxx_object_set_count (object, 3);
  cxx_object_set_policy (object, GASSOC_POLICY_WEAK);
  g_assert_cmpstr (cxx_object_get_title (object), ==, "title");
  g_assert_cmpint (cxx_object_get_count (object), ==, 3);
  g_assert_true (cxx_object_get_policy (object) == GASSOC_POLICY_WEAK);

  g_object_unref (object);
  g_assert_cmpint (n_freed, ==, 1);

  return 0;
}
