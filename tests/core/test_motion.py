"""Events, acted out by their cues."""

import pytest

from puzzlekit import Event, Scene, art
from puzzlekit._scene.effects import LOOKS, PICTURES, SOUNDS
from puzzlekit._scene.motion import Animate, Chime, Cue, Move, Say, Show, Sound, act_out

GLIDE = {"step": Cue(Move(), seconds=0.2)}


def played(events, cues, **options):
    scene = Scene(5, 5)
    scene.add("hero", art.token(), 2, 2)
    scene.add("hat", art.token(), 2, 1.7)
    act_out(scene, events, cues, **options)
    return scene


def step(origin, to, piece="hero"):
    return Event("step", piece=piece, origin=origin, to=to)


def test_a_piece_that_moves_twice_takes_each_leg_in_its_own_beat():
    scene = played([step((0, 0), (2, 0)), step((2, 0), (2, 2))], GLIDE)
    assert scene.motions["hero"] == ((0, {"x": 0, "y": 0}), (0.2, {"x": 2, "y": 0}), (0.4, {"x": 2, "y": 2}))


def test_the_parts_of_a_piece_keep_their_places_in_it():
    scene = played([step("a", "b", ["hero", "hat"])], GLIDE, place={"a": (2, 0), "b": (2, 2)}.get)
    assert scene.motions["hat"] == ((0, {"y": -0.3}), (0.2, {"y": 1.7}))


def test_events_in_a_row_can_share_a_beat():
    cues = {"wait": Cue(seconds=0.5), "step": Cue(Sound("tap"), seconds=0.2, together=True)}
    scene = played([Event("wait"), Event("step"), Event("step"), Event("wait"), Event("step")], cues)
    assert [tone.start for tone in scene.tones] == [0.5, 0.5, 1.2]


def test_a_crowded_move_is_hurried():
    assert played([step((0, 2), (2, 2))] * 50, GLIDE).motions["hero"][-1][0] == 2


def test_a_piece_stays_as_its_look_ends():
    scene = played([Event("go")], {"go": Cue(Animate("shrink", "hero"), Animate("pop", "hat"))})
    assert (scene.items["hero"].scale, scene.items["hat"].scale) == (0, 1)


def test_a_removed_thing_waits_and_then_drifts_away():
    show = Show(art.token(), "fade", at="taken", to=(4, 4), after=0.5, waits=True)
    ((_, frames),) = played([Event("take", taken=[(1, 1)])], {"take": Cue(show)}).effects
    still = {"x": 1, "y": 1, "opacity": 1}
    assert frames == ((0, still), (0.5, still), (0.75, {"x": 4, "y": 4, "opacity": 0}))


def test_words_stack_and_keep_inside_the_view():
    scene = played([Event("cheer", square=(0, 3))], {"cheer": Cue(Say("Well done"), Say("Very well"))})
    first, second = (item for item, _ in scene.effects)
    assert first.x > 0.5
    assert second.y < first.y - 0.5


def test_an_unknown_event_sparkles_on_its_square():
    scene = played([Event("shout", square=(1, 3)), Event("sigh")], GLIDE)
    assert [(item.x, item.y) for item, _ in scene.effects] == [(1, 3)]
    assert scene.tones


@pytest.mark.parametrize("data", [{}, {"piece": "nobody"}, {"piece": "hero", "origin": "?", "to": 7}])
def test_an_event_that_lacks_data_is_skipped(data):
    cues = GLIDE | {"score": lambda event: Cue(Say(f"{event.points:+}"))}
    scene = played([Event("step", **data), Event("score", **data)], cues)
    assert not scene.motions
    assert not scene.effects


def test_a_fault_in_a_cue_is_not_hidden():
    with pytest.raises(AttributeError, match="loud"):
        played([Event("step")], {"step": lambda event: event.kind.loud})
    with pytest.raises(ValueError, match="'thump' is not a sound"):
        played([Event("step")], {"step": Cue(Sound("thump"))})


def test_every_named_effect_plays():
    shows = [Show(picture, look) for picture in PICTURES for look in LOOKS]
    scene = played([Event("all", square=(1, 1))], {"all": Cue(*shows, *map(Sound, SOUNDS), Chime([0, 5]))})
    assert len(scene.effects) == len(shows)
    assert [round(tone.hertz) for tone in scene.tones[-2:]] == [523, 1046]
