import re
import tomllib

import pytest

import kortspill
from kortspill import KortspillError
from kortspill.training.config import memory
from kortspill.training.config.recipes import commented_recipe
from kortspill.training.config.resolve import flattened, resolve_config
from kortspill.training.config.schema import TrainConfig


def test_a_file_goes_over_the_recipe_and_overrides_over_the_file(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('game = "Olsen"\ndecisions = 1e6\n[Rules]\nplay_on = true\n[ppo]\nclip = 0.1\nepochs = 2')
    config = resolve_config(path, {"ppo.clip": 0.3, "rules": {"hand-size": 7}}, {"rules": {}})
    assert (config.game, config.decisions, config.minutes) == ("vri-atter", 10**6, None)
    assert (config.ppo.clip, config.ppo.epochs) == (0.3, 2)
    assert config.variants()[0].changed_rules == {"hand_size": 7, "play_on": True}
    assert resolve_config(path, {"minutes": 2}).decisions is None


@pytest.mark.parametrize("first", [{"rules.points.A": 5}, {"rules.points": {"A": 5}}, {"Rules": {"points": {"A": 5}}}])
def test_the_entries_that_one_override_sets_all_count_and_the_next_replaces_their_table(first):
    second = {"rules.points.K": 3}
    assert resolve_config("remi", first | second) == resolve_config("remi", {"rules.points": {"A": 5, "K": 3}})
    assert resolve_config("remi", first, second) == resolve_config("remi", second)


def test_the_printed_recipe_is_the_games_own_and_shows_every_key_with_its_value(game, tmp_path):
    if not game.has_choices:
        pytest.skip("nothing to learn")
    text = commented_recipe(game)
    uncommented = re.sub(r"^# (\w+ = )", r"\1", text, flags=re.MULTILINE)
    for version in (text, uncommented):
        (tmp_path / "mine.toml").write_text(version, encoding="utf-8")
        assert resolve_config(tmp_path / "mine.toml") == resolve_config(game.name)
    keys = flattened(tomllib.loads(uncommented)).keys()
    assert TrainConfig.schemas().keys() - keys <= {"rules", "players", "minutes", "decisions", "beginner_margin"}


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_a_config_as_people_save_it_gives_the_same_run(uno_run, tmp_path, encoding, newline):
    folder = tmp_path / "på hytta"
    folder.mkdir()
    (folder / "vår bot.safetensors").write_bytes((uno_run / "latest.safetensors").read_bytes())
    text = "Game = 'UNO'\nDevice = 'CPU'\ndecisions = 1_000_000\nstart-from = 'vår bot.safetensors'\n[PPO]\nGames = 1e2"
    (folder / "Min Første.TOML").write_text(text, encoding=encoding, newline=newline)
    clean = {"decisions": 10**6, "ppo.games": 100, "start_from": folder / "vår bot.safetensors"}
    assert resolve_config(str(folder / "Min Første.TOML")) == resolve_config("uno", clean)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[ppo]\nepochs = 2\nClip = 7", "line 4: The config key 'ppo.clip' must be"),
        ("ppo.clipp = 0.1", "line 2: .*Did you mean 'ppo.clip'"),
        ("\n[netwrok]\nwidth = 8", "line 3: Unknown config key 'netwrok'"),
        ("[rules]\nstacking = true\njump = true", "line 4: .*Did you mean 'jump_in'"),
        ("[[other_rules]]\ndeck = 108\n[[other_rules]]\ndeck = 5", "line 5: .*'deck' must be"),
        ("players = [2, 11]", "line 2: .*from 2 to 10"),
        ("[evaluation]\nopponents = [\n'gready']", "line 3: .*Did you mean 'greedy'"),
        ("start_from = 'expert'", "line 2: expert is a rule-based bot"),
        ("minutes = 2,5", "line 2.*'minutes = 2,5'. Write a number as 0.5"),
        ('start_from = "C:\\Users\\bot"', "line 2.*Write a path with /"),
        ("algorithm = \u201cppo\u201d", "line 2.*straight quotes"),
        ("[rules]\nstacking = True", "line 3.*lower case"),
        ("device = cpu", "line 2.*in quotes"),
        ("seed =", "line 2"),
        ("format_version = 2", "newer format 2"),
        pytest.param("#" * 2**20, "limit of 1 MiB", id="large"),
    ],
)
def test_a_mistake_in_a_file_is_told_with_its_line(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(f'game = "uno"\n{text}', encoding="utf-8")
    with pytest.raises(KortspillError, match=message):
        kortspill.train(tmp_path / "mine.toml", tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_a_file_is_not_blamed_for_an_override(tmp_path):
    (tmp_path / "mine.toml").write_text('game = "uno"\nppo.clip = 0.1')
    with pytest.raises(KortspillError, match=r"^The config key 'ppo\.clip'"):
        kortspill.train(tmp_path / "mine.toml", settings={"ppo.clip": 7})


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"ppo.learning_rat": 1}, "Did you mean 'ppo.learning_rate'"),
        ({"entropy": 0.1}, "Did you mean 'ppo.entropy'"),
        ({"ppo.clip": 7}, "'ppo.clip' must be a number above 0 and up to 1, not 7"),
        ({"ppo": 7}, "Give ppo as a table"),
        ({"minutes": 0}, "'minutes' must be a number above 0"),
        ({"minutes": 1, "decisions": 5}, "not both"),
        ({"players": 11}, "from 2 to 10"),
        ({"players": []}, "'players' must be"),
        ({"rules.stack": True}, "Did you mean 'stacking'"),
        ({"evaluation.opponents": ["gready"]}, "Did you mean 'greedy'"),
        ({"algorithm": "dqn"}, "'ppo' or 'maskable-ppo'"),
        ({"opponents": {"league_games": 0.6, "bot_games": 0.6}}, "more than 1"),
        ({"players": [2, 3, 4], "other_rules": [{}] * 10}, "32 at most"),
        ({"ppo.games": 8192, "ppo.steps": 1024}, "at most 524,288"),
        ({"ppo": {"games": 8192, "minibatches": 1}, "network": {"width": 1024, "depth": 8}}, "GiB of memory"),
        ({"workers": 100}, "GiB of memory"),
    ],
)
def test_a_bad_config_is_refused_before_any_work(tmp_path, monkeypatch, settings, message):
    monkeypatch.setattr(memory, "_memory_bytes", lambda: 16 * 2**30)
    with pytest.raises(KortspillError, match=message):
        kortspill.train("uno", tmp_path / "run", settings=settings)
    assert not (tmp_path / "run").exists()


def test_a_device_that_is_not_there_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    with pytest.raises(KortspillError, match='"cuda" is not available'):
        kortspill.train("uno", tmp_path / "run", settings={"device": "CUDA"})
    assert not (tmp_path / "run").exists()


def test_a_run_from_a_bot_takes_shorter_steps_unless_it_says_otherwise():
    def pace(**values):
        ppo = resolve_config("idioten", values).ppo
        return ppo.learning_rate, ppo.hidden_learning_rate

    assert pace() == (4e-3, 0.025)
    assert pace(start_from="hard") == (2e-3, 0.007)
    assert pace(start_from="hard", ppo={"hidden_learning_rate": 0.02}) == (2e-3, 0.02)
