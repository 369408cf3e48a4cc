"""The command line and start-up: the only place where all the parts meet."""
