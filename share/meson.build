install_man('handrank.1')
install_data(
  'completions/handrank.bash',
  rename: 'handrank',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)
install_data(
  'completions/handrank.zsh',
  rename: '_handrank',
  install_dir: get_option('datadir') / 'zsh/site-functions',
)
