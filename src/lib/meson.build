library_sources = files(
  'core/cards.c',
  'core/deal.c',
  'core/describe.c',
  'core/error.c',
  'core/fault.c',
  'core/game_list.c',
  'core/games.c',
  'core/text.c',
  'core/version.c',
  'equity/batch.c',
  'equity/equity.c',
  'equity/exact/every_deal.c',
  'equity/exact/exact_hands.c',
  'equity/exact/exact_ranges.c',
  'equity/exact/groups.c',
  'equity/exact/matchup.c',
  'equity/exact/matchup_cost.c',
  'equity/exact/omaha_pairs.c',
  'equity/exact/omaha_triples.c',
  'equity/exact/runout_ranks.c',
  'equity/exact/runouts.c',
  'equity/exact/sweep.c',
  'equity/feasible.c',
  'equity/holdings.c',
  'equity/job.c',
  'equity/range.c',
  'equity/rows/draws.c',
  'equity/rows/memo.c',
  'equity/rows/solver.c',
  'equity/sample/alias_table.c',
  'equity/sample/combined_range.c',
  'equity/sample/joint_sampler.c',
  'equity/sample/range_dealer.c',
  'equity/sample/sample.c',
  'equity/sample/stub_dealer.c',
  'equity/shares.c',
  'equity/spot.c',
  'equity/spot_text.c',
  'eval/best.c',
  'eval/compare.c',
  'eval/eval.c',
  'eval/masks.c',
  'eval/winners.c',
  'showdown/check.c',
  'showdown/pots.c',
  'showdown/reason.c',
  'showdown/showdown.c',
  'text/card_names.c',
  'text/fixed_pattern.c',
  'text/lines.c',
  'text/loose_pattern.c',
  'text/parse_cards.c',
  'text/parse_lines.c',
  'text/patterns.c',
  'text/range_classes.c',
  'text/range_patterns.c',
  'text/range_text.c',
  'text/tokenizer.c',
  'text/words.c',
  'threads/cores.c',
  'threads/workers.c',
)
library_sources += tables_source
subdir('kernel')

handrank_library = both_libraries(
  'handrank',
  library_sources,
  c_args: kernel_defines,
  link_whole: vector_kernels,
  include_directories: private_includes,
  dependencies: [threads, math],
  override_options: target_options,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  soversion: '0',
  install: installs,
)

# A parent project gets the static library, since a subproject installs nothing.
handrank_dep = declare_dependency(
  link_with: handrank_library.get_static_lib(),
  include_directories: public_includes,
  dependencies: [threads, math],
)
meson.override_dependency('handrank', handrank_dep)

if installs
  install_subdir(meson.project_source_root() / 'include/handrank', install_dir: get_option('includedir'))
  import('pkgconfig').generate(handrank_library, description: 'Poker hand evaluator')
  subdir('cmake')
endif
