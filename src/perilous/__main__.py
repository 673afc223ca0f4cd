from perilous.cli import main

main()
