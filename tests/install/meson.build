tools_tests += files(
  'test_doc_examples.py',
  'test_installed.py',
  'test_manual.py',
  'test_subproject.py',
)
