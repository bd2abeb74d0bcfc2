/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-category-private.h"

#include "gassoc/base/gassoc-name-private.h"
#include "gassoc/base/gassoc-type-private.h"

/**
 * SECTION:gassoc-category
 * @title: Categories
 * @short_description: Add members to a type that you do not own
 *
 * A #GassocCategory collects members for a target, which is any object type or interface, and
 * gassoc_category_install() adds them all, or none. A faulty member is not reported when it
 * is added, but by the install. gassoc_category_uninstall() takes them away again.
 *
 * One thread at a time may build a category. Once it is installed it is constant.
 *
 * |[<!-- language="C" -->
 * g_autoptr (GassocCategory) category = gassoc_category_new ("app", G_TYPE_FILE);
 * GParamSpec *pspec = g_param_spec_int ("app-rating", NULL, NULL, 0, 5, 3, G_PARAM_READWRITE);
 *
 * rating_key = gassoc_category_add_property (category, pspec, GASSOC_POLICY_ASSIGN);
 *
 * return gassoc_category_install (category, error);
 * ]|
 */

static GObjectClass *parent_class;

static void
member_free (gpointer data)
{
  GassocMember *member = data;

  if (member->klass->clear != NULL)
    member->klass->clear (member);
  g_free (member);
}

/* Frees the data of all the callbacks. */
void
gassoc_category_release_callbacks (GassocCategory *self)
{
  for (GassocCallback *each = g_steal_pointer (&self->callbacks); each != NULL; each = each->next)
    if (each->destroy != NULL)
      each->destroy (each->data);
}

static void
gassoc_category_finalize (GObject *object)
{
  GassocCategory *self = GASSOC_CATEGORY (object);

  gassoc_category_release_callbacks (self);
  g_ptr_array_unref (self->members);
  g_hash_table_unref (self->members_by_name);
  g_free (self->tree);
  g_clear_error (&self->mistake);

  parent_class->finalize (object);
}

static void
gassoc_category_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  parent_class = g_type_class_peek_parent (klass);
  G_OBJECT_CLASS (klass)->finalize = gassoc_category_finalize;
}

static void
gassoc_category_init (GTypeInstance *instance, gpointer klass G_GNUC_UNUSED)
{
  GassocCategory *self = (GassocCategory *) instance;

  self->name = g_intern_static_string ("");
  self->members = g_ptr_array_new_with_free_func (member_free);
  self->members_by_name = g_hash_table_new (NULL, NULL);
  self->node.data = self;
  atomic_init (&self->n_users, 1);
}

/* Not G_DEFINE_TYPE(), which would fail in a second copy of this library. */
GType
gassoc_category_get_type (void)
{
  static gsize type;

  if (g_once_init_enter (&type))
    g_once_init_leave (&type,
                       g_type_register_static_simple (
                           G_TYPE_OBJECT, gassoc_type_free_name ("GassocCategory"),
                           sizeof (GassocCategoryClass), gassoc_category_class_init,
                           sizeof (GassocCategory), gassoc_category_init, G_TYPE_FLAG_FINAL));

  return type;
}

GType
gassoc_member_kind_get_type (void)
{
  static const GEnumValue values[] = {
    { GASSOC_MEMBER_PROPERTY, "GASSOC_MEMBER_PROPERTY", "property" },
    { GASSOC_MEMBER_COMPUTED, "GASSOC_MEMBER_COMPUTED", "computed" },
    { GASSOC_MEMBER_DEPENDENCY, "GASSOC_MEMBER_DEPENDENCY", "dependency" },
    { GASSOC_MEMBER_SIGNAL, "GASSOC_MEMBER_SIGNAL", "signal" },
    { GASSOC_MEMBER_METHOD, "GASSOC_MEMBER_METHOD", "method" },
    { GASSOC_MEMBER_CLASS_METHOD, "GASSOC_MEMBER_CLASS_METHOD", "class-method" },
    { GASSOC_MEMBER_INTERFACE, "GASSOC_MEMBER_INTERFACE", "interface" },
    { GASSOC_MEMBER_ADAPTER, "GASSOC_MEMBER_ADAPTER", "adapter" },
    { GASSOC_MEMBER_HOOK, "GASSOC_MEMBER_HOOK", "hook" },
    { GASSOC_MEMBER_OVERRIDE, "GASSOC_MEMBER_OVERRIDE", "override" },
    { 0, NULL, NULL },
  };
  static gsize type;

  return gassoc_type_register_enum (&type, "GassocMemberKind", values);
}

/**
 * gassoc_category_new:
 * @name: the prefix of its members' names, which several categories may share
 * @target: the object type or interface to extend
 *
 * Makes an empty category. One on an interface reaches every implementor, present and future.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer full): a new category
 *
 * Since: 1.0
 */
GassocCategory *
gassoc_category_new (const char *name, GType target)
{
  GassocCategory *self;

  g_return_val_if_fail (name != NULL, NULL);

  self = g_object_new (GASSOC_TYPE_CATEGORY, NULL);
  self->name = gassoc_name_intern (name);
  self->target = target;

  return self;
}

/* The precondition of every call that builds a category. */
gboolean
gassoc_category_check_open (GassocCategory *self)
{
  g_return_val_if_fail (GASSOC_IS_CATEGORY (self), FALSE);

  return self->state == GASSOC_CATEGORY_OPEN ||
         gassoc_fail (GASSOC_CRITICAL, GASSOC_ERROR_INSTALLED,
                      "The category '%s' on %s is installed already, and cannot change", self->name,
                      g_type_name (self->target));
}

/**
 * gassoc_category_allow_bare_names:
 * @self: a category that is not installed
 *
 * Lets members have names that do not start with the category's. A type that is loaded later cannot
 * be checked for clashes, and a bare name can break it: its property of that name may be shadowed
 * or change type, and it cannot declare a signal that its parent has gained.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_allow_bare_names (GassocCategory *self)
{
  if (gassoc_category_check_open (self))
    self->allows_bare_names = TRUE;
}

/* Adds a zeroed member of @size bytes, whose @name is interned. */
gpointer
gassoc_category_add_member (GassocCategory *self,
                            const GassocMemberClass *klass,
                            const char *name,
                            gsize size)
{
  GassocMember *member = g_malloc0 (size);

  member->klass = klass;
  member->category = self;
  member->name = name;
  member->next_namesake = g_hash_table_lookup (self->members_by_name, name);

  g_hash_table_insert (self->members_by_name, (gpointer) name, member);
  g_ptr_array_add (self->members, member);

  return member;
}

/* @name is interned. */
gpointer
gassoc_category_find_member (GassocCategory *self, GassocMemberKind kind, const char *name)
{
  GassocMember *member = g_hash_table_lookup (self->members_by_name, name);

  while (member != NULL && member->klass->kind != kind)
    member = member->next_namesake;

  return member;
}

/* Finds a property, stored or computed. */
gpointer
gassoc_category_find_property (GassocCategory *self, const char *name)
{
  GassocMember *member = gassoc_category_find_member (self, GASSOC_MEMBER_PROPERTY, name);

  return member != NULL ? member : gassoc_category_find_member (self, GASSOC_MEMBER_COMPUTED, name);
}

/* For a member that is too wrong even to be added. @name may be NULL. */
void
gassoc_category_note_mistake (GassocCategory *self,
                              GassocError code,
                              const char *noun,
                              const char *name,
                              const char *cause)
{
  if (self->mistake == NULL)
    gassoc_fail (&self->mistake, code, "%s '%s': %s", noun, name != NULL ? name : "(unnamed)",
                 cause);
}

/* Finds a property or a signal to say more about, or notes the mistake. */
gpointer
gassoc_category_amend_member (GassocCategory *self, GassocMemberKind kind, const char *name)
{
  const char *cause = "it has not been added to the category";
  const char *interned;
  GassocMember *member;

  if (!gassoc_category_check_open (self))
    return NULL;

  interned = name != NULL ? gassoc_name_intern (name) : NULL;
  member = gassoc_category_find_member (self, kind, interned);
  if (member != NULL)
    return member;

  if (kind == GASSOC_MEMBER_COMPUTED && gassoc_category_find_property (self, interned) != NULL)
    cause = "it is a stored property, and only a computed one has a setter";
  else if (kind == GASSOC_MEMBER_PROPERTY && gassoc_category_find_property (self, interned) != NULL)
    cause = "it is a computed property, and this is for a stored one";

  gassoc_category_note_mistake (self, GASSOC_ERROR_INVALID_MEMBER,
                                kind == GASSOC_MEMBER_SIGNAL ? "signal" : "property", name, cause);
  return NULL;
}

/* Reports a clash with a member that another category has given to @type. */
gboolean
gassoc_member_fail_held (GassocMember *holder, GType type, GError **error)
{
  return gassoc_fail (error, GASSOC_ERROR_CLASH, "%s has it already, from the category '%s' on %s",
                      g_type_name (type), holder->category->name,
                      g_type_name (holder->category->target));
}

/* For a member that puts a function in a class, which the rest of its class_init would overwrite. */
gboolean
gassoc_member_check_class_is_ready (GassocMember *member, GObjectClass *klass, GError **error)
{
  GType type = G_OBJECT_CLASS_TYPE (klass);

  return type != member->category->target || g_type_class_peek (type) != NULL ||
         gassoc_fail (error, GASSOC_ERROR_INVALID_TARGET,
                      "it cannot be added from the class_init of %s itself", g_type_name (type));
}

/* A dependency is applied after the property that it is for, in whichever order they were added. */
GPtrArray *
gassoc_category_sort_members (GassocCategory *self)
{
  GPtrArray *sorted = g_ptr_array_sized_new (self->members->len);

  for (GassocMemberKind kind = 0; sorted->len < self->members->len; kind++)
    for (guint i = 0; i < self->members->len; i++)
      if (((GassocMember *) self->members->pdata[i])->klass->kind == kind)
        g_ptr_array_add (sorted, self->members->pdata[i]);

  return sorted;
}

/* Whether installing it initialises the target's class. */
gboolean
gassoc_category_needs_class (GassocCategory *self)
{
  for (guint i = 0; i < self->members->len; i++)
    if (((GassocMember *) self->members->pdata[i])->klass->apply_class != NULL)
      return TRUE;

  return FALSE;
}
