from training.run import main

main()
