"""Brings a file's games into a group, all or nothing, without holding up a tap.

`uploads` keeps the file and how far it has got. `reading` runs in a worker process: it reads the
file, and has `staging` store the games a few at a time, in no group and out of sight. `preview` is
what the reader is shown. Confirming moves the games into the group in one short transaction.
"""
