import codecs
from pathlib import Path

import pytest

from blackjack.errors import SetupError
from blackjack.host.settings import NAMES, Config, load_config
from tests.support import ROOT

TOKEN = "a" * 24 + ".here-x." + "b" * 27
PLAIN = f"# café\nDISCORD_TOKEN={TOKEN}\nDEV_GUILD_ID=123\n"
SAVED_AS = {
    "plain": PLAIN.encode(),
    "BOM and CRLF": PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
    "BOM before the token": PLAIN.partition("\n")[2].encode("utf-8-sig"),
    "UTF-16": PLAIN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be"),
    "UTF-16 without a BOM": PLAIN.encode("utf-16-le"),
    "ANSI": PLAIN.encode("cp1252"),
    "echoed by cmd": f'"DISCORD_TOKEN={TOKEN}" \r\nDEV_GUILD_ID=123 \r\n'.encode(),
    "quotes and spaces": f"  DISCORD_TOKEN = \" {TOKEN} \"  \nexport DEV_GUILD_ID='123' # mine".encode(),
    "curly quotes": f"DISCORD_TOKEN=“{TOKEN}”\nDEV_GUILD_ID=\u00a0123\u200b".encode(),
    "Bot prefix": f"DISCORD_TOKEN=Bot {TOKEN}\ndev_guild_id=123\nLOG_LEVEL=\n".encode(),
}


@pytest.mark.parametrize("saved", SAVED_AS)
def test_the_file_reads_the_same_however_it_was_saved(saved):
    Path(".env").write_bytes(SAVED_AS[saved])
    config = load_config()
    assert config == Config(token=TOKEN, dev_guild_id=123)
    assert config.has_token


def test_the_environment_wins_unless_it_is_empty(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=file\nLOG_LEVEL=error")
    monkeypatch.setenv("DISCORD_TOKEN", '"Bot shell"')
    monkeypatch.setenv("LOG_LEVEL", "")
    assert load_config() == Config(token="shell", log_level="ERROR")


@pytest.mark.parametrize("folder", ["Sam’s", "données", "a\u00a0“b”", "no#1", "5 € für Jürgen"])
@pytest.mark.parametrize("source", ["environment", "utf-8", "utf-16"])
def test_a_path_is_never_rewritten(monkeypatch, folder, source):
    url = f"sqlite:///{folder}/blackjack.db"
    if source == "environment":
        monkeypatch.setenv("DATABASE_URL", url)
    else:
        Path(".env").write_text(f"DATABASE_URL={url}\n", encoding=source)
    assert load_config().database_url == url


LEGACY = {
    "cp1251": "Игры и настройки бота",
    "cp1252": "données",
    "cp1250": "Ťažké hry",
    "cp866": "Игры",
    "cp932": "ゲーム",
    "gbk": "游戏",
}


@pytest.mark.parametrize("code_page", LEGACY)
@pytest.mark.parametrize("lines", ["DATABASE_URL=sqlite:///{}/a.db", "GAMES={}\nBACKUP_DIR=${{GAMES}}"])
def test_a_setting_whose_letters_could_be_misread_is_refused(code_page, lines):
    Path(".env").write_text(lines.format(LEGACY[code_page]), encoding=code_page)
    with pytest.raises(SetupError, match=r"^(DATABASE_URL|BACKUP_DIR) has .* save the file as UTF-8"):
        load_config()


@pytest.mark.parametrize("code_page", LEGACY)
def test_such_letters_are_harmless_anywhere_else(code_page, monkeypatch):
    words = LEGACY[code_page]
    lines = f"# {words}\nLOG_LEVEL=debug # {words}\nTHEIRS={words}\nBACKUP_DIR={words}"
    Path(".env").write_text(lines, encoding=code_page)
    monkeypatch.setenv("BACKUP_DIR", "wins")
    assert load_config() == Config(log_level="DEBUG", backup_dir=Path("wins"))


def test_names_are_expanded(monkeypatch):
    monkeypatch.setenv("VOLUME", "/mnt")
    Path(".env").write_text("GAME=${VOLUME}/21\nBACKUP_DIR=${GAME}/${KIND:-daily}")
    assert load_config().backup_dir == Path("/mnt/21/daily")


def test_another_programs_lines_are_left_alone():
    Path(".env").write_text('KEY="one\ntwo\nthree"\nOTHER=${UNSET}\n# LOG_LEVEL is loud\nLOG_LEVEL=debug')
    assert load_config() == Config(log_level="DEBUG")


def test_a_comment_that_docker_passes_on(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", f'"{TOKEN}" # paste yours here')
    monkeypatch.setenv("DEV_GUILD_ID", " # optional")
    assert load_config() == Config(token=TOKEN)
    monkeypatch.setenv("DATABASE_URL", "sqlite:///data/blackjack.db # default")
    with pytest.raises(SetupError, match="DATABASE_URL seems to end in a # comment"):
        load_config()
    monkeypatch.setenv("DATABASE_URL", '"sqlite:///bot #2/blackjack.db"')
    assert load_config().database_url == "sqlite:///bot #2/blackjack.db"


@pytest.mark.parametrize("start", [b"DEV_GUILD_ID=123\r\n", b"DEV_GUILD_ID=1234\r\n"])
@pytest.mark.parametrize("appended", ["utf-16", "utf-16-le"])
def test_a_file_that_mixes_encodings_is_refused_by_name(start, appended):
    Path(".env").write_bytes(start + f"DISCORD_TOKEN={TOKEN}\r\n".encode(appended))
    with pytest.raises(SetupError, match="mixes text encodings"):
        load_config()


def test_the_example_file_names_every_setting_and_sets_none():
    example = (ROOT / ".env.example").read_text()
    Path(".env").write_text(example)
    assert load_config() == Config()
    assert all(f"{name}=" in example for name in NAMES)


@pytest.mark.parametrize("ids", ["0,1,2,5", "0-2, 5", "[0, 1, 2, 5]", "5 0 - 2"])
def test_shard_ids(ids):
    Path(".env").write_text(f"SHARD_COUNT=6\nSHARD_IDS={ids}")
    assert load_config().shard_ids == (0, 1, 2, 5)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN=your-token-here", "still a placeholder"),
        ("DISCORD_TOKEN=<token>", "still a placeholder"),
        ("DISCORD_TOKEN=hunter2 hunter2", "characters that no token has"),
        ("LOG_LEVEL=INFO\n\nhunter2", "Line 3 of .env"),
        ("DISCORD_TOKEN: hunter2", "Line 1 of .env"),
        ('LOG_LEVEL=INFO\n\nDATABASE_URL="hunter2', "Line 3 of .env"),
        ("DATABASE_URL=sqlite:///${NOWHERE}/hunter2.db", "NOWHERE}, which isn't set"),
        ("BACKUP_KEEP=-1", "BACKUP_KEEP isn't valid"),
        ("HEALTH_PORT=65536", "HEALTH_PORT isn't valid"),
        ("VERIFY_URL=http://hunter2.example/verify.html", "starting with https://"),
        ("VERIFY_URL=https://hunter2", "VERIFY_URL isn't valid"),
        (f"VERIFY_URL=https://hunter2.example/{'x' * 200}", "200 characters at most"),
        ("LOG_LEVEL=hunter2", "LOG_LEVEL isn't a level"),
        ("DEV_GUILD_ID=hunter2", "Copy Server ID"),
        ("SHARD_COUNT=0", "SHARD_COUNT isn't valid"),
        ("SHARD_IDS=0", "SHARD_IDS needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "from 0 to 1"),
        ('DATABASE_URL="sqlite:///C:\\bot\\new.db"', "forward slashes"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not_repeated(text, words):
    Path(".env").write_text(text)
    with pytest.raises(SetupError, match=words) as error:
        load_config().require_token()
    assert "hunter2" not in str(error.value)


def test_the_verify_url_is_made_fit_for_a_link():
    Path(".env").write_text("VERIFY_URL=https://bot.example/my bot/verify.html#hash=1")
    assert load_config().verify_url == "https://bot.example/my%20bot/verify.html"


def test_notepads_extra_suffix_is_spotted():
    Path(".env.txt").touch()
    with pytest.raises(SetupError, match="rename it"):
        load_config().require_token()


def test_secrets_stay_out_of_the_repr():
    assert "hunter2" not in repr(Config(token="hunter2", database_url="postgres://u:hunter2@h/d"))
