"""Which Spark to run on, and which schema to publish to."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from onelisting.workspace.errors import UserError
from onelisting.workspace.terminal import Progress

if TYPE_CHECKING:
    from onelisting.pipeline.steps import Landed
    from onelisting.workspace import Workspace

DEFAULT_SCHEMA = "main"


@dataclass(frozen=True)
class SparkTarget:
    """With neither `master` nor `remote`, the session is local and uses every core."""

    master: str | None = None
    # The address may carry a token.
    remote: str | None = field(default=None, repr=False)
    schema: str = DEFAULT_SCHEMA

    def __post_init__(self) -> None:
        if self.master and self.remote:
            raise UserError("Give a Spark master or a Spark Connect address, not both.")
        if self.remote and not self.remote.startswith("sc://"):
            raise UserError("A Spark Connect address reads sc://host:port.")
        if not re.fullmatch("[a-z][a-z0-9_]{0,63}", self.schema):
            raise UserError(f"The schema '{self.schema}' must be a letter and up to 63 more of a-z, 0-9 and _.")

    @property
    def destination(self) -> str:
        return f"the Spark schema {self.schema}"

    def own_schema(self, name: str) -> str:
        """As models/sources.yml names it."""
        return f"{self.schema}_onelisting_{name}"

    @property
    def build_schema(self) -> str:
        return f"{self.schema}_onelisting"

    @property
    def salt(self) -> str:
        return repr((self.master, self.remote, self.schema))

    def has_published(self, workspace: "Workspace") -> bool:
        return workspace.spark_folder.exists()

    def invoke(
        self,
        workspace: "Workspace",
        landed: "Landed",
        command: list[str],
        variables: dict[str, object],
        progress: Progress,
    ) -> BaseException | None:
        progress("Starting Spark")
        from onelisting.spark.launcher import invoke_on_spark

        try:
            return invoke_on_spark(workspace, self, landed, command, variables, progress).exception
        except UserError as error:
            return error
