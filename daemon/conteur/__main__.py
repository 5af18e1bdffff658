from conteur.cli import main

main()
