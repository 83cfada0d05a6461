executable('digests', 'digests.c', dependencies: test_support, link_with: samples, include_directories: '../core')

if meson.is_cross_build() and host_machine.system() == 'windows' and command.found()
  python_suites += {'name': 'wine', 'suite': 'wine', 'files': files('test_wine.py'), 'needs': {}}
endif
