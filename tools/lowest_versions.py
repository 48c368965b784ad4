"""Print the lowest version that we declare of each dependency, as constraints for an installer."""

import tomllib
from pathlib import Path


def main() -> None:
    text = (Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8")
    project = tomllib.loads(text)["project"]
    for requirements in (project["dependencies"], *project["optional-dependencies"].values()):
        for requirement in requirements:
            name, found, version = requirement.partition(">=")
            if not found:
                raise SystemExit(f"{requirement} has no lower bound in pyproject.toml")
            print(f"{name}=={version}")


if __name__ == "__main__":
    main()
