import pytest

import kortspill


@pytest.mark.parametrize(
    ("name", "charge"),
    [("uno", lambda env, agent: env.notice(agent)), ("glass", lambda env, agent: env.speak(agent, 2))],
    ids=["notice", "speak"],
)
def test_a_penalty_is_in_the_events_at_once_and_a_reset_clears_it(name, charge):
    env = kortspill.env(name, 2)
    env.reset(seed=1)
    dealt, cards = env.events("player_0"), 0
    while not cards:
        if env.view("player_0")["over"]:
            env.reset()
        agent = env.agent_selection
        # Among people alone a slip waits to be noticed, while a bot charges for a word at once.
        for person in env.agents if name == "uno" else ():
            env.report(person, slips="last_card")
        env.step(env.last()[0]["action_mask"].argmax())
        seen = len(env.events(agent))
        cards = charge(env, agent)
    (drawn,) = (event for event in env.events(agent, seen) if event["kind"] == "draw")
    assert (f"player_{drawn['seat']}", len(drawn["cards"])) == (agent, cards)
    env.reset(seed=1)
    assert env.events("player_0") == dealt


@pytest.mark.parametrize("action", [True, False])
def test_a_flag_is_not_told_as_the_move_with_its_number(action):
    env = kortspill.env("uno", 2)
    env.reset(seed=1)
    with pytest.raises(kortspill.IllegalMoveError, match=f"^The move {action} is not legal. Legal moves"):
        env.step(action)
