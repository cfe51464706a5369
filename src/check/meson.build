check_sources = files(
  'against/against.c',
  'against/answers.c',
  'against/exchange.c',
  'against/failures.c',
  'against/library.c',
  'against/numbering.c',
  'against/payouts.c',
  'against/report.c',
  'cases/classes.c',
  'cases/deal_search.c',
  'cases/edge_cases.c',
  'cases/patterns.c',
  'cases/questions.c',
  'cases/showdowns.c',
  'reference/kernel.c',
  'reference/labels.c',
  'reference/rank.c',
  'reference/score.c',
  'self/label_check.c',
  'self/self_check.c',
  'self/text_check.c',
)
check_sources += files(
  {
    'linux': ['os/posix/child.c', 'os/posix/library.c', 'os/posix/reaper.c'],
    'posix': ['os/posix/child.c', 'os/posix/library.c', 'os/posix/reaper.c'],
  }[system],
)
