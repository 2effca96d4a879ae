from kortspill.cli import main

main()
