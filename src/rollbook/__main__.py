from rollbook.cli.main import main

main()
