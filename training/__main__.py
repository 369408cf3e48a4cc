if __name__ == "__main__":  # the rendering processes load this file too, and need no PyTorch
    from training.run import main

    main()
