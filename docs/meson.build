# In reading order.
manual_pages = files(
  'getting-started.md',
  'associations.md',
  'policies.md',
  'lifetime-and-threads.md',
  'categories.md',
  'acting.md',
  'leaving.md',
  'gtk.md',
  'recipes.md',
  'bindings.md',
  'diagnostics.md',
  'migrating-from-qdata.md',
  'migrating-from-objective-c.md',
  'performance.md',
  'limits.md',
  'architecture.md',
)

has_reference = find_program('gtkdoc-scan', required: features['docs']).found()
if has_reference
  subdir('reference')
endif

subdir('examples')
