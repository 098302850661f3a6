from itertools import combinations, pairwise
from math import dist
from random import Random

import pytest

from claysim_ui.widgets.tray import TrayCaption, TrayDie
from claysim_ui.widgets.tray.captions import labels
from claysim_ui.widgets.tray.scene import TrayScene

SIZES = [(240, 130), (330, 190), (550, 190), (710, 360), (240, 800), (1400, 130), (1400, 800)]
DUEL = [TrayCaption("11 + 7 = 18", 0), TrayCaption("beats"), TrayCaption("6 + 9 = 15", 1)]


def handful(count, rng, teams=2):
    sizes = rng.choices((4, 6, 8, 10, 12, 20, 100), k=count)
    return [TrayDie(sides, rng.randint(1, sides), rng.randrange(teams)) for sides in sizes]


def assert_inside(scene, progress):
    for pose in scene.poses(progress):
        assert scene.walls.inset(pose.reach - 1e-6).holds((pose.x, pose.y))


def assert_tidy(scene):
    assert_inside(scene, 1)
    for one, other in combinations(scene.rests, 2):
        assert dist(one[:2], other[:2]) >= one.radius + other.radius
    for (die, pose), (other, its) in combinations(zip(scene.dice, scene.rests, strict=True), 2):
        assert die.side == other.side or (die.side < other.side) == (pose.x < its.x)
    if scene.captions or scene.more:
        assert all(pose.y + pose.radius <= scene.caption_band.top + 1e-6 for pose in scene.rests)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("count", [1, 2, 3, 5, 8, 24, 60])
def test_dice_rest_apart_inside_the_walls_and_by_side(size, count):
    for seed in range(12):
        scene = TrayScene(*size, seed)
        scene.put(handful(count, Random(seed), teams=1 + seed % 4), DUEL if seed % 3 else ())
        assert_tidy(scene)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("count", [1, 4, 24])
def test_dice_fly_inside_the_walls_and_slow_to_a_stop(size, count):
    for seed in range(3):
        scene = TrayScene(*size, seed)
        scene.put(handful(count, Random(seed)), DUEL)
        for frame in range(30):
            assert_inside(scene, frame / 30)
        for last, rest in zip(scene.poses(0.995), scene.rests, strict=True):
            assert dist(last[:2], rest[:2]) < 1
            assert dist(last.rotation[2], rest.rotation[2]) < 0.05


def test_dice_bounce_off_each_other():
    for seed in range(20):
        scene = TrayScene(710, 360, seed)
        scene.put(handful(4, Random(seed)), DUEL)
        for frame in range(10, 50):
            for one, other in combinations(scene.poses(frame / 50), 2):
                assert dist(one[:2], other[:2]) > 1.4 * one.radius


@pytest.mark.parametrize("size", SIZES)
def test_any_run_of_keeping_and_resizing_stays_tidy(size):
    for seed in range(4):
        rng, scene = Random(seed), TrayScene(*size, seed)
        for _ in range(8):
            scene.put(handful(rng.choice((1, 2, 3, 20)), rng, teams=3), rng.choice((DUEL, ())), keep=True)
            assert_tidy(scene)
            if rng.random() < 0.3:
                scene.resize(*rng.choice(SIZES))
                assert_tidy(scene)
                assert_inside(scene, 0.2)


def test_kept_dice_stay_put_when_there_is_room():
    for seed in range(20):
        scene = TrayScene(710, 360, seed)
        scene.put([TrayDie(6, 6), TrayDie(6, 2)], ())
        lying = list(scene.rests)
        scene.put([TrayDie(6, 3)], (), keep=True)
        assert scene.poses(0.1)[:2] == scene.rests[:2] == lying


def test_kept_dice_slide_over_for_another_side():
    scene = TrayScene(550, 190, 1)
    scene.put([TrayDie(6, 6, 1), TrayDie(6, 2, 1)], ())
    lying = list(scene.rests)
    scene.put([TrayDie(6, 3), TrayDie(6, 4)], DUEL, keep=True)
    assert [pose.x for pose in scene.poses(0)[:2]] == pytest.approx([pose.x for pose in lying])
    assert_tidy(scene)


def test_an_empty_caption_holds_a_place_for_a_side_yet_to_roll():
    scene = TrayScene(550, 190, 1)
    scene.put([TrayDie(6, 6, 1), TrayDie(6, 2, 1)], [TrayCaption("", 0), DUEL[2]])
    lying = list(scene.rests)
    scene.put([TrayDie(6, 3), TrayDie(6, 4)], DUEL, keep=True)
    assert scene.rests[:2] == lying


@pytest.mark.usefixtures("qapp")
class TestCaptions:
    def test_each_lies_under_its_own_dice(self):
        scene = TrayScene(710, 360, 1)
        scene.put([TrayDie(6, 1, 1), TrayDie(6, 2, 0)], DUEL[::-1])
        left, word, right = labels(scene, "")
        assert [left.text, word.text, right.text] == [caption.text for caption in DUEL]
        assert [right.rect.center().x(), left.rect.center().x()] == pytest.approx([pose.x for pose in scene.rests])

    @pytest.mark.parametrize("size", SIZES)
    @pytest.mark.parametrize("count", [0, 2, 75])
    def test_long_ones_are_elided_and_never_clash(self, size, count):
        scene = TrayScene(*size, 1)
        scene.put(handful(count, Random(1)), [TrayCaption("long " * 90, 0), DUEL[1], TrayCaption("<b>\n" * 90, 1)])
        line = labels(scene, "")
        assert line[0].text.endswith("…")
        assert line[0].rect.left() >= scene.walls.left
        assert line[-1].rect.right() <= scene.walls.right
        assert all(left.rect.right() < right.rect.left() for left, right in pairwise(line))

    def test_a_typed_total_is_centred_in_place_of_the_hint(self):
        scene = TrayScene(550, 190, 1)
        assert [label.text for label in labels(scene, "Roll")] == ["Roll"]
        scene.put([], [TrayCaption("9", 1)])
        (label,) = labels(scene, "Roll")
        assert label.text == "9"
        assert label.rect.center().toTuple() == pytest.approx((275, 95))

    def test_dice_past_sixty_are_counted(self):
        scene = TrayScene(550, 190, 1)
        scene.put([TrayDie(6, 1)] * 70, ())
        scene.put([TrayDie(6, 1)] * 5, (), keep=True)
        assert len(scene.rests) == 60
        assert [label.text for label in labels(scene, "")] == ["+ 15 more"]
