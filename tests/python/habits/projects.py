"""dbt projects to run the real `dbt` command in: a clone of this one, and one that installs it."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import yaml
from support import Home

ROOT = Path(__file__).parents[3]
SHIPPED = ["dbt_project.yml", "macros", "models", "seeds", "tests/data", "tests/generic"]
HARBOUR = {"id": "1", "name": "Harbour View Inn", "address": "3 Quay Street", "city": "Truro", "country": "GB"}
QUARRY = {"id": "2", "name": "Quarry Lodge", "address": "80 Slate Road", "city": "Bangor", "country": "GB"}
ABBEY = {"id": "3", "name": "Abbey Gate Hotel", "address": "14 Cloister Lane", "city": "Ripon", "country": "GB"}


def copy_project(folder):
    folder.mkdir(parents=True)
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)


class Project:
    def __init__(self, path):
        self.path = path
        self.home = Home(path / "workspace")

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(text)

    def configure(self, **variables):
        project = yaml.safe_load((self.path / "dbt_project.yml").read_text())
        self.write("dbt_project.yml", yaml.safe_dump(project | {"vars": project.get("vars", {}) | variables}))

    def dbt(self, *arguments, is_green=True, **environment):
        """What it printed."""
        inherited = {name: value for name, value in os.environ.items() if name != "ONELISTING_HOME"}
        command = [Path(sys.executable).with_name("dbt"), *arguments, "--no-use-colors", "--log-level-file", "none"]
        result = subprocess.run(command, cwd=self.path, env=inherited | environment, capture_output=True, text=True)
        output = result.stdout + result.stderr
        assert (result.returncode == 0, "Traceback" in output) == (is_green, False), output[-4000:]
        return output

    def statuses(self):
        """Of the last command's nodes, by name."""
        results = json.loads((self.path / "target" / "run_results.json").read_text())["results"]
        return {result["unique_id"].split(".")[2]: result["status"] for result in results}


class Clone(Project):
    def __init__(self, path):
        copy_project(path)
        shutil.copy(ROOT / "profiles.yml", path)
        super().__init__(path)
        self.configure(onelisting_domains=["hotels"])


class Shop(Project):
    """It feeds onelisting one model, which reads a file of its target's, and has a mart over `entity_members`."""

    def __init__(self, path):
        copy_project(path / "dbt_packages" / "onelisting")
        super().__init__(path)
        flags = {"send_anonymous_usage_stats": False}
        self.write("dbt_project.yml", yaml.safe_dump({"name": "shop", "profile": "shop", "flags": flags}))
        plugins = [{"module": "onelisting.plugin"}]
        outputs = {name: {"type": "duckdb", "path": f"{name}.duckdb", "plugins": plugins} for name in ("prod", "dev")}
        self.write("profiles.yml", yaml.safe_dump({"shop": {"target": "prod", "outputs": outputs}}))
        self.write(
            "models/contracts.sql",
            "{{ config(materialized='table') }} from read_csv('{{ target.name }}.csv', all_varchar = true)",
        )
        self.write(
            "models/my_mart.sql",
            "{{ config(materialized='table') }}"
            " select listing_id, entity_id from {{ ref('onelisting', 'entity_members') }}",
        )
        self.feed()

    def feed(self, **settings):
        self.configure(onelisting_feeds=[{"domain": "hotels", "name": "own", "model": "contracts", **settings}])

    def deliver(self, rows, target="prod"):
        with (self.path / f"{target}.csv").open("w", newline="") as stream:
            writer = csv.DictWriter(stream, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)

    def query(self, sql, target="prod"):
        with duckdb.connect(self.path / f"{target}.duckdb", read_only=True) as database:
            if database.sql("from duckdb_schemas() where schema_name = 'main_onelisting'").fetchall():
                database.execute("set search_path = 'main,main_onelisting'")
            return database.sql(sql).fetchall()

    def ids(self):
        return dict(self.query("from my_mart"))
