gtk_examples = {}
gtk_example_resources = gnome.compile_resources('example-resources', 'examples.gresource.xml')

foreach name : ['inbox', 'menu-list', 'start']
  # GtkBuilder finds marker types and signal handlers by their symbols.
  gtk_examples += {
    name: executable(
      name,
      name + '.c',
      gtk_example_resources,
      dependencies: [gassoc_dep, gtk4_dep],
      export_dynamic: true,
    ),
  }
endforeach
