/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A program that depends on gassoc, as .ci/consumers builds it in each supported way. */

#include <gassoc/gassoc.h>

GASSOC_DEFINE_CATEGORY (ConsumerTag, consumer_tag, "consumer", G_TYPE_OBJECT)
{
  gassoc_category_add (category, "consumer-tag", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY);
}

GASSOC_DEFINE_ACCESSORS (consumer_tag, text, "consumer-tag", GObject *, const char *, pointer)

int
main (void)
{
  GassocKey *key = gassoc_key_new ("partner", G_TYPE_OBJECT);
  GObject *owner = g_object_new (G_TYPE_OBJECT, NULL);
  gpointer partner = g_object_new (G_TYPE_OBJECT, NULL);

  g_object_add_weak_pointer (partner, &partner);
  gassoc_take (owner, key, partner);
  g_assert_true (gassoc_get (owner, key) == partner);

  consumer_tag_ensure ();
  g_object_bind_property (owner, "consumer-tag", partner, "consumer-tag", G_BINDING_DEFAULT);
  consumer_tag_set_text (owner, "bound");
  g_assert_cmpstr (consumer_tag_get_text (partner), ==, "bound");

  g_object_unref (owner);
  g_assert_null (partner);

  return 0;
}
