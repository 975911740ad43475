"""Tries the installed programs in the folder PROGRAMS, as a user would. Windows's run under Wine.

With REFERENCE, which is another such folder, it also checks that both print the same.
"""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path
from urllib.request import Request, urlopen

HERE = Path(__file__).resolve().parent
PROGRAMS = Path(os.environ["PROGRAMS"])
ON_WINDOWS = (PROGRAMS / "marble.exe").exists()
COMPILER = "x86_64-w64-mingw32-gcc" if ON_WINDOWS else "cc"
HOME = Path(tempfile.mkdtemp())
AUTO = "auto\n" * 2000
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}


def setUpModule():
    # The programs of a job that a shell starts in the background would otherwise ignore it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ.update(HOME=str(HOME), WINEPREFIX=str(HOME / "wine"), WINEDEBUG="-all")
    os.environ.update(TABLETOP_STATE_HOME="state", LC_ALL="C.UTF-8", RUST_LOG="error")
    subprocess.check_call([COMPILER, HERE / "bot.c", "-o", HOME / "bot.exe"])
    if ON_WINDOWS:
        # Otherwise it stops when idle, and a program that starts at that moment fails.
        (HOME / "wine").mkdir()
        subprocess.check_call(["wineserver", "--persistent"])
        subprocess.check_call(["wineboot", "--init"], stderr=subprocess.DEVNULL)
        library = HOME / "wine/drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            subprocess.check_call(
                [COMPILER, "-shared", HERE / "bcryptprimitives.c", "-o", library]
            )


def tearDownModule():
    if ON_WINDOWS:
        subprocess.call(["wineserver", "--kill"])
    shutil.rmtree(HOME, ignore_errors=True)


def command(line, programs=PROGRAMS):
    program, *arguments = line.split() if isinstance(line, str) else line
    windows = programs / f"{program}.exe"
    return (
        ["wine", windows, *arguments]
        if windows.exists()
        else [programs / program, *arguments]
    )


def run(line, answers="", status=0, programs=PROGRAMS):
    arguments = command(line, programs)
    done = subprocess.run(
        arguments, input=answers.encode(), capture_output=True, timeout=120, check=False
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert done.returncode == status, (line, done.returncode, done.stderr)
    return done


class Programs(unittest.TestCase):
    def setUp(self):
        os.chdir(tempfile.mkdtemp(" é", dir=HOME))

    def start(self, line, programs=PROGRAMS):
        process = subprocess.Popen(command(line, programs), **PIPES)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        limit = threading.Timer(90, process.kill)
        limit.start()
        self.addCleanup(limit.cancel)
        return process

    @unittest.skipUnless("REFERENCE" in os.environ, "there is nothing to compare with")
    def test_seeds_give_the_same_output(self):
        for line in [
            "marble --seed 42",
            "marble play --seed 7 --seats human,careless,bluffer,expert --no-record",
            "marble sim --seed 1 --games 2000 --seats greedy,random,bluffer,random --rotate",
            "wgg --seed 42 --seats expert,greedy --games 3",
            "wgg sim --seed 1 --games 2000 --json",
        ]:
            reference = run(line, AUTO, programs=Path(os.environ["REFERENCE"]))
            self.assertEqual(run(line, AUTO).stdout, reference.stdout)

    def test_a_game_is_left_resumed_and_replayed(self):
        run("marble play --seed 5 --record whole.jsonl", AUTO)
        run("marble play --seed 5", "auto\r\n" * 3)
        self.assertIn(
            "becomes the Marble Master", run("marble play --resume", AUTO).stdout
        )
        self.assertEqual(
            run("marble replay").stdout, run("marble replay whole.jsonl").stdout
        )

    def test_a_deck_is_saved_and_reset(self):
        run("wgg --seed 1 --seats greedy,greedy --save")
        worn = Path("GameCards.dat").read_bytes()
        run("wgg --seed 2 --seats greedy,greedy --save")
        self.assertNotEqual(Path("GameCards.dat").read_bytes(), worn)
        run("wgg cards reset", "y\n")
        starter = (HERE / "../../data/GameCards.dat").read_bytes()
        self.assertEqual(Path("GameCards.dat").read_bytes(), starter)

    def test_ctrl_c_prints_the_results_so_far(self):
        sim = self.start("marble sim --seed 1 --games 4000000000")
        sim.stdout.readline()
        time.sleep(1)
        sim.send_signal(signal.SIGINT)
        self.assertIn("The longest was game", sim.stdout.read())
        self.assertEqual(sim.wait(), 130 if ON_WINDOWS else -signal.SIGINT)

    def league(self, games):
        Path("bots").mkdir(exist_ok=True)
        for name in ["first", "Zoë"]:
            shutil.copy(HOME / "bot.exe", f"bots/{name}.exe")
        return run(
            f"marble league bots --no-sandbox --out out --seed 1 --with random,greedy --games {games} --json"
        )

    def test_a_league_runs_and_goes_on(self):
        for games in [16, 32]:
            rows = json.loads(self.league(games).stdout)["standings"]
            self.assertEqual(
                [(row["games"], row["forfeits"]) for row in rows], [(games, 0)] * 4
            )
        self.assertIn("Zoë", Path("out/standings.csv").read_text("utf-8"))

    @unittest.skipUnless(
        ON_WINDOWS, "only Windows keeps an open file from being replaced"
    )
    def test_a_league_ends_while_a_spreadsheet_has_its_standings(self):
        self.league(16)
        self.assertEqual(
            self.start("bot hold out/standings.csv", HOME).stdout.readline(),
            "holding\n",
        )
        self.assertIn("standings-after-32-games.csv", self.league(32).stderr)
        self.assertIn(
            "first", Path("out/standings-after-32-games.csv").read_text("utf-8")
        )

    @unittest.skipUnless(
        ON_WINDOWS, "the other systems have this among their own tests"
    )
    def test_a_crash_that_leaves_a_child_is_not_a_timeout(self):
        shutil.copy(HOME / "bot.exe", ".")
        bot = ["--bot", "mine=./bot.exe crash-with-a-child", "--seats", "mine,random"]
        self.assertIn("exit", run(["wgg", "--seed", "1", *bot], status=1).stderr)

    def serve(self):
        # Wine gives up a killed program's lock a moment after that has ended.
        for _ in range(20 if ON_WINDOWS else 1):
            server = self.start(
                "tabletop-web --port 0 --no-open --delay 0 --data tables"
            )
            self.address = server.stdout.readline().strip()
            if self.address:
                return server
            time.sleep(0.2)
        self.fail("the server does not start")

    def call(self, path, body=None, token=None):
        headers = {"Accept": "application/json"}
        headers.update({"Authorization": f"Bearer {token}"} if token else {})
        with urlopen(
            Request(self.address + path, body and json.dumps(body).encode(), headers)
        ) as reply:
            return json.load(reply)

    def play(self, table, token, moves):
        deadline = time.time() + 60
        while (seen := self.call(table, token=token))["state"] != "over":
            self.assertLess(time.time(), deadline)
            if prompt := seen["prompt"]:
                if (moves := moves - 1) < 0:
                    break
                self.call(
                    f"{table}/moves",
                    {"prompt": prompt["id"], "move": prompt["legal"][0]},
                    token,
                )
        return seen

    def test_the_server_plays_a_game_through_a_kill_and_a_stop(self):
        server = self.serve()
        table = (
            "/tables/" + self.call("/tables", {"game": "marble", "seed": 3})["table"]
        )
        token = self.call(f"{table}/seats", {"name": "Zoë"})["token"]
        self.assertIn(
            "another", run("tabletop-web --port 0 --data tables", status=1).stderr
        )
        for stop in [signal.SIGKILL, signal.SIGINT]:
            before = self.play(table, token, 2)
            server.send_signal(stop)
            self.assertEqual(server.wait(), 0 if stop == signal.SIGINT else -stop)
            server = self.serve()
            self.assertEqual(self.call(table, token=token), before)
        run("tabletop-web backup copy.sqlite --data tables")
        self.assertEqual(self.play(table, token, 1000)["state"], "over")
        Path("game.jsonl").write_bytes(urlopen(f"{self.address}{table}/record").read())
        self.assertTrue(
            json.loads(run("marble replay game.jsonl --json").stdout)["finished"]
        )


if __name__ == "__main__":
    unittest.main()
