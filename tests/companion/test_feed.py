"""What the feed keeps of the work that pages do for each view."""

from itertools import count

from companion.hub.feed import BACKLOG, FRESH, Feed, FeedMessage
from companion.table import Snapshot


def test_pages_share_the_latest_views_and_one_that_catches_up_leaves_no_old_ones_behind():
    feed, made = Feed(), count()
    for revision in range(BACKLOG):
        feed.publish(FeedMessage("view", {}, Snapshot(revision)))
    _, views = feed.after(0, 0)
    kept = [view.once("page", made.__next__) == view.once("page", made.__next__) for view in views]
    assert kept == [False] * (BACKLOG - FRESH) + [True] * FRESH
