"""What marks a game file. It is apart from the reader, which a game night does not load."""

FILE_KIND = "table-companion game"
FILE_FORMAT = 1
MOST_FILE_BYTES = 40_000_000
