/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc/base/gassoc-error-private.h"

#include <gassoc/gassoc-category.h>
#include <stdatomic.h>

#define GASSOC_NAME_RULE "a name is a letter, then letters, digits, '-' and '_'"

typedef struct _GassocMember GassocMember;
typedef struct _GassocCallback GassocCallback;
typedef struct _GassocTree GassocTree;

/* A kind of member. An install calls the first four functions in order, and an uninstall the next
 * two, under GType's class lock. Nothing is applied or removed until every member has passed its
 * checks. So only checks may fail, and they must change nothing that a user could see. Each
 * function may be NULL. */
typedef struct
{
  GassocMemberKind kind;
  const char *noun;      /* for messages; kinds with the same noun compete for names */
  gboolean has_prefix;   /* its name is subject to the prefix rule */
  gboolean is_stackable; /* any number of members may have one name */

  gboolean (*check) (GassocMember *member, GError **error);
  /* For the target's class, or that of each topmost implementor, now or when it is initialised. */
  gboolean (*check_class) (GassocMember *member, GObjectClass *klass, GError **error);
  void (*apply) (GassocMember *member);
  void (*apply_class) (GassocMember *member, GObjectClass *klass);

  gboolean (*check_removal) (GassocMember *member, GError **error);
  /* It adds the keys that it has retired to @keys, and runs no foreign code. */
  void (*remove) (GassocMember *member, GPtrArray *keys);

  /* For a member that was never installed. Any other stays, since a thread may still be in it. */
  void (*clear) (GassocMember *member);
} GassocMemberClass;

struct _GassocMember
{
  const GassocMemberClass *klass;
  GassocCategory *category;
  const char *name;             /* interned */
  GassocMember *next_namesake;  /* in its category */
  GassocMember *next_installed; /* of the same name, on the same target */
};

/* A function that a user gave to a member, and its data. */
struct _GassocCallback
{
  GCallback function;
  gpointer data;
  GDestroyNotify destroy;
  GassocCallback *next; /* in its category's list */
  guint8 is_listed;
  guint8 is_counted; /* an uninstall must not free the data during a call */
};

typedef enum
{
  GASSOC_CATEGORY_OPEN,
  GASSOC_CATEGORY_INSTALLED,
  GASSOC_CATEGORY_UNINSTALLED,
} GassocCategoryState;

/* Constant once it is installed, but for what is atomic or what the class lock guards. It is then
 * never freed. */
struct _GassocCategory
{
  GObject parent;

  const char *name; /* interned */
  GType target;
  _Atomic (GassocCategoryState) state;
  atomic_uint n_users;  /* of the callbacks' data: the calls in flight, and 1 until the uninstall */
  atomic_bool is_whole; /* from the last step of the install to the first of the uninstall */
  guint8 allows_bare_names;
  guint8 is_permanent;
  GassocCallback *callbacks;
  GassocTree *tree;
  GPtrArray *members;
  GHashTable *members_by_name; /* until the install is over */
  GError *mistake;             /* the first that was made in adding members, kept for the install */
  GHashTable *extended;        /* the types of the implementors that have had their turn */
  GList node;                  /* in the registry */
};

gboolean gassoc_category_check_open (GassocCategory *self);
gpointer gassoc_category_add_member (GassocCategory *self,
                                     const GassocMemberClass *klass,
                                     const char *name,
                                     gsize size);
gpointer
gassoc_category_find_member (GassocCategory *self, GassocMemberKind kind, const char *name);
gpointer gassoc_category_find_property (GassocCategory *self, const char *name);
void gassoc_category_note_mistake (GassocCategory *self,
                                   GassocError code,
                                   const char *noun,
                                   const char *name,
                                   const char *cause);
gpointer
gassoc_category_amend_member (GassocCategory *self, GassocMemberKind kind, const char *name);
GPtrArray *gassoc_category_sort_members (GassocCategory *self);
gboolean gassoc_category_needs_class (GassocCategory *self);
void gassoc_category_release_callbacks (GassocCategory *self);
gboolean gassoc_member_fail_held (GassocMember *holder, GType type, GError **error);
gboolean
gassoc_member_check_class_is_ready (GassocMember *member, GObjectClass *klass, GError **error);
