"""A destination to push to, and to set against the warehouse."""

import datetime as dt
import os
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager

from fetch.postgres import PASSWORD
from pg8000.native import Connection


def plain(value):
    """As the warehouse has it, but for NUL, and in a form in which NaN equals NaN."""
    if isinstance(value, list):
        return tuple(map(plain, value))
    if isinstance(value, dt.datetime) and value.tzinfo:
        return value.astimezone(dt.UTC).replace(tzinfo=None)
    if isinstance(value, float):
        return ("float", repr(value))
    return value.replace("\0", "\ufffd") if isinstance(value, str) else value


def bag(rows):
    return Counter(plain(list(row)) for row in rows)


class Target(Connection):
    def __init__(self, port, schema):
        super().__init__("reader", "127.0.0.1", "postgres", port, PASSWORD)
        self.port, self.schema = port, schema
        self.url = f"postgresql://reader:${{PUSH_PASSWORD}}@127.0.0.1:{port}/postgres"
        self.run(f"set search_path = {schema}; set timezone = 'UTC'")

    def choose(self, home, *tables, **more):
        home.settings({"push": {"destination": self.url, "dataset": self.schema, "tables": list(tables)} | more})

    def differs(self, home, *tables):
        """The tables whose rows are not the warehouse's."""

        def is_equal(table):
            columns = ", ".join(f'"{name}"' for name, *_ in home.query(f"describe {table}"))
            theirs, ours = bag(self.run(f"select {columns} from {table}")), bag(home.query(f"from {table}"))
            # pytest shows this if the test fails.
            print(table, f"lacks {ours - theirs!s:.1000} and adds {theirs - ours!s:.1000}")
            return theirs == ours

        return [table for table in tables if not is_equal(table)]

    def schemas(self):
        return [name for [name] in self.run("select nspname from pg_namespace") if name.endswith(self.schema)]

    @contextmanager
    def stalled_push(self, home, lock, **options):
        """A push in a process of its own, which has come as far as the statement `lock` lets it. It then goes on."""
        with Target(self.port, self.schema) as blocker:
            blocker.run(f"begin; {lock}")
            command = [sys.executable, "-m", "onelisting", "push", "--home", home.path]
            process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
            try:
                while not self.run("select from pg_locks where not granted"):
                    assert process.poll() is None, process.stdout.read()
                    time.sleep(0.05)
                yield process
            finally:
                blocker.run("rollback")
                process.said = process.communicate()[0]
        # The server notices that a client has died only when it next answers it.
        while self.run("select from pg_locks where locktype = 'advisory'"):
            time.sleep(0.05)


def pushed(home, *arguments):
    result = home.command("push", *arguments)
    assert result.exit_code == 0, result.output
    return result.output


def refusal(home, *arguments):
    result = home.command("push", *arguments)
    assert (result.exit_code, PASSWORD in result.output) == (1, False), result.output
    return result.output


def environment(**more):
    return os.environ | {name: str(value) for name, value in more.items()}
