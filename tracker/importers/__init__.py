"""The GM's own files of characters and routes.

`formats` reads a file's bytes, `applying` makes rulings of what it holds, and `telling` says what was done.
"""
