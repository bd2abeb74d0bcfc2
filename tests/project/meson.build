# Checks on the project as a whole: its examples, its docs, its layers and its exports.

foreach name, example : examples
  test('example-' + name, example, env: test_env, suite: 'project')
endforeach

project_env = test_env + {
  'SOURCE_ROOT': meson.project_source_root(),
  'BUILD_ROOT': meson.project_build_root(),
  'PYTHONDONTWRITEBYTECODE': '1',
}
scripts = {'manual': [], 'layers': []}

if get_option('default_library') != 'static' and get_option('b_sanitize') == 'none' and not get_option('b_coverage')
  scripts += {'symbols': libgassoc}
endif
if has_reference
  scripts += {'reference': reference}
endif
if 'demo' in examples
  scripts += {'demo': examples['demo']}
  if get_option('b_sanitize') == 'none' and get_option('debug') and find_program('gdb', required: false).found()
    scripts += {'gdb': examples['demo']}
  endif
endif

foreach name, needs : scripts
  test(name, find_program('test_' + name + '.py'), env: project_env, depends: needs, suite: 'project', timeout: 120)
endforeach
