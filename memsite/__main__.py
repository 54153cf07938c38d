from memsite.cli import main

main()
