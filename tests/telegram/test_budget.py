"""The budget of a group's messages, on a clock of the test's own."""

from hypothesis import given
from hypothesis import strategies as st

from croupier.telegram.sending.budget import ChatBudget, Priority


@given(st.lists(st.tuples(st.sampled_from(Priority), st.floats(0, 5)), min_size=25, max_size=120))
def test_no_minute_has_over_20_sends_and_an_urgent_one_never_waits_5_seconds(sends):
    budget, now, times = ChatBudget(is_group=True), 1000.0, []
    for priority, pause in sends:
        assert budget.free_at(Priority.URGENT) - now < 5
        now = max(now + pause, budget.free_at(priority))
        budget.spend(now)
        times.append(now)
    assert all(later - earlier > 60 for earlier, later in zip(times, times[20:], strict=False))
