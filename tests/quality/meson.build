if pytest.found() and command.found()
  test(
    'quality',
    pytest,
    args: [pytest_arguments, files('test_contours.py', 'test_papers.py')],
    env: pytest_environment,
    depends: command,
    protocol: 'tap',
    suite: 'cli',
    timeout: 600,
  )
endif
