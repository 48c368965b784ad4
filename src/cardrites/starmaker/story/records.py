"""A record of Star Maker."""

from typing import TypeAlias

from cardrites.core.records.record import Record
from cardrites.core.validation import as_instance
from cardrites.starmaker.model.actions import Action
from cardrites.starmaker.model.state import State
from cardrites.starmaker.model.views import View

StarMakerRecord: TypeAlias = Record[State, Action, View]


def as_record(record: StarMakerRecord) -> StarMakerRecord:
    """Check that a record is of Star Maker."""
    as_instance(as_instance(record, Record, "the record").state, State, "the record's state")
    return record
