"""A MkDocs hook: it shows the notebooks and their solutions on the site, and packs a download.

The pages are made from the notebooks' saved outputs, so building the site runs no notebook.
"""

import base64
import html
import io
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NotRequired, TypedDict

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
DOWNLOAD = "cardrites-course.zip"
DOWNLOAD_MARK = "<!-- The site puts a link to the download here. -->"
# The study rewrites a page of the manual, which the download lacks.
NEEDS_A_CLONE = {"study.py"}
OUTPUT_STYLE = (
    "white-space: pre-wrap; font-size: 0.85em; border-left: 3px solid #999; padding: 0 1em"
)


class Output(TypedDict):
    text: NotRequired[list[str]]
    data: NotRequired[dict[str, list[str] | str]]


class Cell(TypedDict):
    cell_type: str
    source: list[str]
    outputs: NotRequired[list[Output]]


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for name, content in course_files():
        files.append(File.generated(config, f"course/{name}", content=content))
    return files


def on_page_markdown(markdown: str, **_: object) -> str:
    """The manual links to the course's files in a clone. On the site, link to their pages."""
    markdown = re.sub(r"\]\(\.\./examples/([\w-]+)\.ipynb", r"](course/\1.md", markdown)
    markdown = markdown.replace("](../examples/course/solutions.md", "](course/solutions.md")
    return markdown.replace(DOWNLOAD_MARK, f"**[Download the course](course/{DOWNLOAD})**")


def course_files() -> Iterator[tuple[str, str | bytes]]:
    for path in sorted(EXAMPLES.glob("*.ipynb")):
        yield from notebook_files(path)
    yield "solutions.md", (EXAMPLES / "course" / "solutions.md").read_text("utf-8")
    yield DOWNLOAD, download()


def notebook_files(path: Path) -> Iterator[tuple[str, str | bytes]]:
    """Yield a notebook's pictures, and then its page."""
    cells: list[Cell] = json.loads(path.read_text("utf-8"))["cells"]
    blocks: list[str] = []
    for cell in cells:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            blocks.append(source.replace(".ipynb)", ".md)").replace("](course/", "]("))
        else:
            blocks.append(f"```python\n{source}\n```")
        for output in cell.get("outputs", []):
            data = {kind: "".join(part) for kind, part in output.get("data", {}).items()}
            text = "".join(output.get("text", [])) or data["text/plain"]
            picture = f"{path.stem}-{len(blocks)}"
            if "image/svg+xml" in data:
                yield f"{picture}.svg", data["image/svg+xml"]
                blocks.append(f"![Cards: {html.escape(text)}]({picture}.svg)")
            elif "image/png" in data:
                yield f"{picture}.png", base64.b64decode(data["image/png"])
                blocks.append(f"![The plot that the code above draws]({picture}.png)")
            elif "text/markdown" in data:
                blocks.append(quotation(data["text/markdown"]))
            else:
                blocks.append(f'<pre style="{OUTPUT_STYLE}">{html.escape(text.rstrip())}</pre>')
    title, _, rest = "\n\n".join(blocks).partition("\n")
    notice = (
        f"*This page shows the notebook `{path.name}` with its outputs. To run it and do the "
        "exercises, [download and install the course](../learners.md#install-the-course).*"
    )
    yield f"{path.stem}.md", f"{title}\n\n{notice}\n{rest}\n"


def quotation(markdown: str) -> str:
    """Set an output apart from the lesson, and keep its headings out of the page's contents."""
    plain = re.sub(r"(?m)^#+ (.*)$", r"**\1**", markdown)
    return "\n".join(f"> {line}" for line in plain.splitlines())


def download() -> bytes:
    """Pack the course, the examples and the library, laid out as in a clone."""
    paths = [ROOT / "pyproject.toml", *EXAMPLES.glob("*.ipynb")]
    paths += [path for path in EXAMPLES.glob("*.py") if path.name not in NEEDS_A_CLONE]
    for folder in (EXAMPLES / "course", EXAMPLES / "server_pages", ROOT / "src" / "cardrites"):
        paths += folder.rglob("*")
    top = Path(DOWNLOAD).stem
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.write(ROOT / "tools" / "course_readme.md", f"{top}/README.md")
        for path in sorted(paths):
            if path.is_file() and "__pycache__" not in path.parts:
                archive.write(path, top / path.relative_to(ROOT))
    return packed.getvalue()
