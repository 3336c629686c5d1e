from mindsite.cli import main

main()
