from warwright.cli.main import main

main()
