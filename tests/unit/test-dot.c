/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The graph, as the real Graphviz reads it. */

#include "support.h"

#include <string.h>

static char *
render (const char *format)
{
  g_autofree char *source = gassoc_debug_to_dot ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GSubprocess) dot =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                            G_SUBPROCESS_FLAGS_STDERR_PIPE,
                        &error, "dot", format, NULL);
  g_autofree char *complaints = NULL;
  char *output = NULL;

  g_assert_no_error (error);
  g_assert_true (g_utf8_validate (source, -1, NULL));
  g_subprocess_communicate_utf8 (dot, source, NULL, &output, &complaints, &error);
  g_assert_no_error (error);
  g_assert_null (strstr (complaints, "<stdin>"));
  g_assert_true (g_subprocess_get_successful (dot));

  return output;
}

static void
link_objects (gpointer from, const char *name, gpointer to, GassocPolicy policy)
{
  gassoc_set (from, gassoc_key_new (name, G_TYPE_OBJECT), to, policy);
}

static void
test_policies_and_cycles (void)
{
  g_autoptr (GObject) a = test_object_new ();
  g_autoptr (GObject) b = test_object_new ();
  g_autoptr (GFileInfo) leaf = g_file_info_new ();
  g_autofree char *plain = NULL;

  link_objects (a, "there", b, GASSOC_POLICY_RETAIN);
  link_objects (b, "back", a, GASSOC_POLICY_RETAIN);
  link_objects (a, "kept", leaf, GASSOC_POLICY_RETAIN);
  link_objects (b, "seen", leaf, GASSOC_POLICY_WEAK);
  link_objects (b, "bare", a, GASSOC_POLICY_ASSIGN);
  gassoc_set_int (a, gassoc_key_new ("count", G_TYPE_INT), 42);
  gassoc_set (a, gassoc_key_new ("unshared", G_TYPE_STRING), "unread",
              GASSOC_POLICY_COPY_NONATOMIC);
  gassoc_type_set (G_TYPE_MENU, gassoc_key_new ("shared", G_TYPE_STRING), "read",
                   GASSOC_POLICY_COPY);

  plain = render ("-Tplain");
  assert_matches (plain, "*\"there (retain)\" * solid red\n*");
  assert_matches (plain, "*\"seen (weak)\" * dashed black\n*");
  assert_matches (plain, "*\"bare (assign)\" * dotted black\n*");
  assert_matches (plain, "*\"shared (copy)\" * bold black\n*");
  assert_matches (plain, "*\"class GMenu\"*");
  assert_matches (plain, "* 42 solid plaintext*");
  assert_matches (plain, "*\"\\\"read\\\"\"*");
  g_assert_false (g_pattern_match_simple ("* red\n* red\n* red\n*", plain));
  g_assert_null (strstr (plain, "unread"));

  g_object_run_dispose (a);
}

static void
test_text_stays_text (void)
{
  const char *hostile = "\"]; x -> y [\\N<b>&amp;\xff\n\\";
  const char *shown = "\\&quot;]; x &#45;&gt; y [\\\\N&lt;b&gt;&amp;amp;\\xff\\n\\\\";
  g_autoptr (GObject) owner = test_object_new ();
  g_autofree char *svg = NULL;
  g_autofree char *as_name = g_strdup_printf (">%s (copy)<", shown);
  g_autofree char *as_value = g_strdup_printf (">&quot;%s&quot;<", shown);

  gassoc_set (owner, gassoc_key_new (hostile, G_TYPE_STRING), hostile, GASSOC_POLICY_COPY);

  svg = render ("-Tsvg");
  g_assert_nonnull (strstr (svg, as_name));
  g_assert_nonnull (strstr (svg, as_value));
}

static void
test_long_name (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  g_autofree char *name = g_strnfill (20000, 'k');

  gassoc_set_int (owner, gassoc_key_new (name, G_TYPE_INT), 1);
  g_free (render ("-Tcanon"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/dot/policies-and-cycles", test_policies_and_cycles);
  g_test_add_func ("/dot/text-stays-text", test_text_stays_text);
  g_test_add_func ("/dot/long-name", test_long_name);

  return g_test_run ();
}
