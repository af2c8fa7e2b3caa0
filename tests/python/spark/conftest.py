import os
import shutil

import pytest
from spark.cluster import SMALL_DATA, TARGET, SparkHome

from onelisting.workspace.extras import missing_modules
from python_udfs.runtime.spark_functions import register


@pytest.fixture(scope="package")
def cluster(tmp_path_factory):
    """One workspace and one session for every test, since Derby serves one at a time and is slow to start."""
    if missing_modules("spark"):
        pytest.skip("the spark extra is not installed")
    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        pytest.skip("Spark needs Java")
    from onelisting.spark.session import open_session

    folder = tmp_path_factory.mktemp("spark")
    (folder / "spark-defaults.conf").write_text("".join(f"{name} {value}\n" for name, value in SMALL_DATA.items()))
    home = SparkHome(folder / "l'été 100%")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_CONF_DIR", str(folder))
        # Neither side's clock may shift a time.
        patch.setenv("TZ", "America/Toronto")
        with open_session(home.workspace, TARGET, versions=0) as home.spark:
            register(home.spark)
            yield home
