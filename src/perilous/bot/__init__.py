"""The Discord face. It needs the extra `perilous[discord]`, so nothing imports it unless a bot's token is given."""
