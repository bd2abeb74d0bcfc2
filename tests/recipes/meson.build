# The manual's recipes that need other libraries or programs.
if not (features['examples'].allowed() and gtk4_dep.found() and xvfb_run.found())
  subdir_done()
endif

recipe_env = gtk_env + {'GST_REGISTRY': meson.current_build_dir() / 'registry.bin'}

foreach name, program : recipes
  test('recipe-' + name, xvfb_run, args: [xvfb_args, program], env: recipe_env, suite: 'recipes')
endforeach

blueprint = find_program('blueprint-compiler', required: features['gtk'])
builder_tool = find_program('gtk4-builder-tool', required: features['gtk'])

# A sanitizer's runtime cannot be preloaded into another program along with the module.
if blueprint.found() and builder_tool.found() and get_option('b_sanitize') == 'none'
  test(
    'recipe-tools',
    xvfb_run,
    args: [xvfb_args, files('tools.sh', '../../docs/examples/recipes/hint.blp'), hint_module, show_hint],
    env: recipe_env,
    suite: 'recipes',
  )
endif
