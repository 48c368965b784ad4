"""The house rules of a game, each declared once.

A rule is a field of the game's `Rules`, with a default and `metadata=rule(...)`. The rest follows
from those: the check on a flag or a number, the text for a record's header and `--rule`, the
command's help, and the stored form.
"""

from collections.abc import Mapping

import attrs

from cardrites.core.fields import fields_of
from cardrites.core.validation import as_bool, as_int


class Usual(int):
    """A default that is this number in the standard game, and otherwise follows another rule."""


def rule(help_text: str, *, between: tuple[int, int] | None = None) -> Mapping[str, object]:
    """Return a rule's metadata: its line in the command's help, and a number's least and most."""
    return {"help": help_text, "bounds": between}


@attrs.frozen(repr=False)
class Variant:
    """The base of each game's `Rules`."""

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(type(self)):
            if isinstance(field.default, bool):
                self._set(field.name, as_bool(getattr(self, field.name), field.name))
            elif bounds := field.metadata.get("bounds"):
                self._set(field.name, as_int(getattr(self, field.name), field.name, *bounds))

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    def _defaults(self) -> Mapping[str, object]:
        """Return what each rule would be if it were left out."""
        return fields_of(type(self)())

    def __repr__(self) -> str:
        changes = (f"{name}={value!r}" for name, value in changed_rules(self).items())
        return f"{type(self).__name__}({', '.join(changes)})"


def changed_rules(rules: Variant) -> dict[str, object]:
    """Return the arguments that make these rules again, less those that can be left out."""
    defaults = rules._defaults()
    return {name: value for name, value in fields_of(rules).items() if value != defaults[name]}


def rule_help(kind: type[Variant]) -> dict[str, str]:
    """Return the sentence that describes each rule."""
    return {field.name: field.metadata["help"] for field in attrs.fields(kind)}
