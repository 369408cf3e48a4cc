"""Where the `companion` command starts.

The camera's process imports this again, so it loads nothing: the rules would cost it 20 MB.
"""


def main() -> None:
    from companion.app import cli

    cli.main()
