"""What `respond` holds back: a save from one of several people, and a failed bot's cards."""


from cardrites import Record, dream
from cardrites.hosting import Table


def test_a_table_changes_whether_it_follows_without_taking_a_step():
    stepping = Table(Record(dream.Game(), 7), follow=False).move(0, "show M3")
    following = stepping.with_follow(True)
    assert following.record == stepping.record
    assert following.advance().pending is None
    assert Table(Record(dream.Game(), 7)).with_follow(False).move(0, "show M3").pending is not None
