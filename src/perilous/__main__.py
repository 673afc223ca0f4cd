"""`python -m perilous` is the `perilous` command."""

from perilous.cli import main

main()
