subdir('examples')
