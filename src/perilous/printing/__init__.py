"""The game on paper. Each kind of sheet is built as plain data (`blocks`), which `press` sets with typst."""
