"""A backup is a zip file: a manifest, and each table's rows as PostgreSQL's COPY gives them.

Unlike a dump it holds no SQL, needs no program that matches the server, and no superuser.
"""
