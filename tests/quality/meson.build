python_suites += {
  'name': 'quality',
  'suite': 'cli',
  'files': files('test_contours.py', 'test_papers.py', 'test_photographs.py'),
  'needs': has_command,
}
