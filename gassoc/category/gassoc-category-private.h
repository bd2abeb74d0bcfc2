/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc/base/gassoc-error-private.h"

#include <gassoc/gassoc-category.h>

#define GASSOC_NAME_RULE "a name is a letter, then letters, digits, '-' and '_'"

typedef struct _GassocMember GassocMember;

/* A kind of member. An install calls these in order, under GType's class lock, and calls neither of
 * the last two until every member has passed the first two. So only checks may fail, and they must
 * change nothing that a user could see. Each may be NULL. */
typedef struct
{
  GassocMemberKind kind;
  const char *noun;    /* for messages; kinds with the same noun compete for names */
  gboolean has_prefix; /* its name is subject to the prefix rule */

  gboolean (*check) (GassocMember *member, GError **error);
  /* For the target's class, or that of each topmost implementor, now or when it is initialised. */
  gboolean (*check_class) (GassocMember *member, GObjectClass *klass, GError **error);
  void (*apply) (GassocMember *member);
  void (*apply_class) (GassocMember *member, GObjectClass *klass);

  /* For a member that was never installed. */
  void (*clear) (GassocMember *member);
} GassocMemberClass;

struct _GassocMember
{
  const GassocMemberClass *klass;
  GassocCategory *category;
  const char *name;             /* interned */
  GassocMember *next_namesake;  /* in its category */
  GassocMember *next_installed; /* of the same name, in any category */
};

/* Constant once it is installed, but for what the class lock guards. */
struct _GassocCategory
{
  GObject parent;

  const char *name; /* interned */
  GType target;
  gboolean allows_bare_names;
  gboolean is_installed;
  GPtrArray *members;
  GHashTable *members_by_name;
  GError *mistake;      /* the first that was made in adding members, kept for the install */
  GHashTable *extended; /* the types of the implementors that have had their turn */
};

gboolean gassoc_category_check_open (GassocCategory *self);
gpointer gassoc_category_add_member (GassocCategory *self,
                                     const GassocMemberClass *klass,
                                     const char *name,
                                     gsize size);
gpointer
gassoc_category_find_member (GassocCategory *self, GassocMemberKind kind, const char *name);
void gassoc_category_note_mistake (GassocCategory *self,
                                   GassocError code,
                                   const char *noun,
                                   const char *name,
                                   const char *cause);
gpointer gassoc_category_amend_member (GassocCategory *self,
                                       GassocMemberKind kind,
                                       const char *noun,
                                       const char *name);
gboolean gassoc_category_needs_class (GassocCategory *self);
gboolean gassoc_member_fail_held (GassocMember *holder, GType type, GError **error);
