python_suites += {
  'name': 'quality',
  'suite': 'cli',
  'files': files(
    'test_contours.py',
    'test_cutouts.py',
    'test_faces.py',
    'test_inked_cartoons.py',
    'test_line_art.py',
    'test_papers.py',
    'test_photographs.py',
    'test_solid_marks.py',
    'test_subject.py',
  ),
  'needs': has_command,
}
