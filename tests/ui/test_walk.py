from tests.ui.walk import kinds_of_screen, walk


async def test_a_short_walk_meets_every_screen_with_no_crash_and_no_stale_pass(tmp_path):
    met, passes = await walk(tmp_path, 3000)
    assert {"Home", "Explorer", "RoomOverview", "Vote"} < kinds_of_screen() <= set(met)
    assert passes > 20
