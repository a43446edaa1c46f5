//! `py:FILE` and `kaggle:FILE`.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::programs::{AMPLE, PYTHON};
use crate::support::Home;

fn home_with(files: &[(&str, &str)]) -> Home {
    let home = Home::new();
    for (name, text) in files {
        let path = home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    home
}

fn against_random(home: &Home, run: &str, bot: &str) -> Value {
    let bot = format!("mine={bot}");
    home.arena(run, &[&bot, "random", "--seed=1", "--save=run", "--json", "--bot-time", AMPLE]).json()
}

#[track_caller]
fn assert_faultless(report: &Value) {
    assert_eq!([&report["forfeits"], &report["faults"]], [&json!([]); 2]);
}

const CHATTY: &str = "\u{feff}import os, sys\r
import helper\r
print('4 loading', sys.stdin.read())\r
def choose(view):\r
    print(view['legal'][0], view.game_name, 'Zoë ✓')\r
    os.write(1, b'1 from below\\n')\r
    assert view.legal == view['legal'] and view.time_ms > 0 and view.options\r
    return helper.first(view.legal)\r
if __name__ == '__main__':\r
    sys.exit('not as a script')\r
";

#[test]
fn a_function_plays_every_game_and_its_prints_go_to_its_log() {
    for game in ["four", "chickapig -o stall=20", "qwirkle -o radius=3"] {
        let helper = ("my class/helper.py", "def first(legal): return legal[0]");
        let home = home_with(&[("my class/ada.py", CHATTY), helper, ("json.py", "raise SystemExit(9)")]);
        assert_faultless(&against_random(&home, &format!("{game} --games 2"), "py:my class/ada.py"));
        let log = home.text_of("run/logs/1-mine.log");
        assert!(["4 loading", "Zoë ✓", "1 from below"].iter().all(|words| log.contains(words)), "{log}");
    }
}

#[test]
fn a_view_hands_on_what_only_the_package_knows() {
    let package = "class Game:
    def __init__(self, name, **options): self.seen = [name, options['width']]
    def view(self, view):
        self.seen.append(view['seat'])
        return self";
    let bot = "def choose(view):\n    assert view.seen == ['four', 7, view.seat]\n    return view.legal[0]";
    let home = home_with(&[("parlour.py", package), ("bot.py", bot)]);
    assert_faultless(&against_random(&home, "four --games 2", "py:bot.py"));
}

#[test]
fn a_file_that_asks_to_stay_alive_is_loaded_once() {
    for (stay, loads) in [("True", 1), ("False", 4)] {
        let bot =
            format!("STAY_ALIVE = {stay}\nprint('loaded')\ndef choose(view): return int(view.legal[0])");
        let home = home_with(&[("bot.py", &bot)]);
        assert_faultless(&against_random(&home, "four --games 4 --threads 1", "py:'bot.py'"));
        assert_eq!(home.text_of("run/logs/1-mine.log").matches("loaded").count(), loads);
    }
}

#[test]
fn no_process_that_stays_alive_meets_a_deal_twice() {
    let bot = "import os
STAY_ALIVE = True
def choose(view):
    with open(os.path.join(os.path.dirname(__file__), 'pids'), 'a') as pids:
        print(os.getpid(), len(view.history), file=pids)
    return view.legal[0]";
    for game in ["qwirkle -o radius=3", "chickapig -o stall=4"] {
        let home = home_with(&[("bot.py", bot)]);
        assert_faultless(&against_random(&home, &format!("{game} --games 6 --threads 1"), "py:bot.py"));
        let lines = home.text_of("pids");
        let decisions: Vec<_> = lines.lines().filter_map(|line| line.split_once(' ')).collect();
        let ply = |decision: &(&str, &str)| decision.1.parse::<usize>().unwrap();
        let games = decisions.chunk_by(|one, next| ply(one) < ply(next));
        let pids: Vec<_> = games.map(|game| game[0].0).collect();
        assert!(pids.len() == 6 && pids.chunks(2).all(|block| block[0] != block[1]), "{pids:?}");
        assert_eq!(pids.iter().collect::<std::collections::HashSet<_>>().len(), 2);
    }
}

#[test]
fn games_that_repeat_are_no_evidence() {
    let steady = |pick| format!("STAY_ALIVE = True\ndef choose(view): return view.legal[{pick}]");
    let home = home_with(&[("a.py", &steady("0")), ("b.py", &steady("-1"))]);
    let run =
        |more: &str| home.arena(&format!("four py:a.py py:b.py --opening 0 --bot-time {AMPLE} {more}"), &[]);
    let [few, many] = [2, 40].map(|games| run(&format!("--games {games} --json")).json());
    assert_eq!((&many["games"], &many["distinct_games"]), (&json!(40), &json!(2)));
    assert_eq!(many["players"][0]["elo_error"], few["players"][0]["elo_error"]);
    assert_eq!(many["pairings"][0]["score_error"], few["pairings"][0]["score_error"]);
    assert!(run("--games 6").ok().contains("Only 2 of the 6 games are distinct"));
    let test = run("--sprt 0,100 --json").json();
    assert_eq!((&test["sprt"]["verdict"], &test["games"]), (&json!("undecided"), &json!(202)));
}

#[test]
fn a_kaggle_agent_is_the_last_function_and_counts_from_zero() {
    let agent = "def unused(a, b): raise ValueError
def act(obs, conf):
    assert (conf.columns, conf['rows'], conf.inarow, len(obs.board)) == (5, 4, 3, 20)
    assert obs.step == 20 - obs['board'].count(0) and obs.mark == obs.step % 2 + 1
    assert obs.step == 0 or any(obs.board[15:])
    return obs.board.index(0)";
    let home = home_with(&[("agent.py", agent), ("short.py", "def agent(obs): return obs.board.index(0)")]);
    let run = "four -o width=5 -o height=4 -o connect=3 --opening 0 --games 2 --save run --json --bot-time";
    assert_faultless(&home.arena(run, &[AMPLE, "kaggle:agent.py", "kaggle:short.py"]).json());
    let record: Value = serde_json::from_str(&home.text_of("run/game-00001.json")).unwrap();
    assert_eq!(record["actions"].as_array().unwrap()[..5], ["1", "1", "1", "1", "2"]);
}

const NUMPY_LIKE: &str = "class int64:
    def __index__(self): return 3
    __int__ = __index__
def agent(o, c): return int64()";

const FIRST_STEP: &str = "def agent(obs, cfg):
    global seen
    if obs.step < 2:
        seen = []
    seen.append(obs.step)
    obs.mark = 7
    assert obs['mark'] == 7
    return obs.board.index(0)";

#[test]
fn a_kaggle_agent_always_gets_its_first_step() {
    for (opening, length) in [("", 0), ("--opening 3", 3)] {
        let home = home_with(&[("agent.py", FIRST_STEP)]);
        assert_faultless(&against_random(&home, &format!("four --games 4 {opening}"), "kaggle:agent.py"));
        let record = parlour_core::Record::read(home.text_of("run/game-00001.json").as_bytes()).unwrap();
        assert_eq!(record.opening(), length);
    }
}

#[test]
fn a_kaggle_agent_may_think_long_on_its_overage() {
    let agent = "import time
def agent(obs, cfg):
    if obs.step in (2, 3):
        time.sleep(3)
    assert cfg.actTimeout == 2 and 0 < obs.remainingOverageTime <= (60 if obs.step < 4 else 59.8)
    return obs.board.index(0)";
    let home = home_with(&[("agent.py", agent)]);
    home.run(&["check-bot", "four", "kaggle:agent.py", "--games", "1"], "").ok();
}

#[test]
fn a_submission_of_several_files_is_seated_and_stays_in_its_folder() {
    let home = home_with(&[("sub/main.py", "from lib.play import agent"), ("sub/lib/play.py", FIRST_STEP)]);
    let pack = "import tarfile
def pack(file, name, **fields):
    with tarfile.open(file, 'w:gz') as archive:
        archive.add('sub', '.')
        entry = tarfile.TarInfo(name)
        for field in fields.items():
            setattr(entry, *field)
        archive.addfile(entry)
pack('submission.tar.gz', 'empty')
pack('up.tar.gz', '../escaped')
pack('link.tar.gz', 'link', type=tarfile.SYMTYPE, linkname='..')
import gzip
huge = tarfile.TarInfo('huge')
huge.size = 1 << 31
open('huge.tar.gz', 'wb').write(gzip.compress(huge.tobuf()))";
    assert!(Command::new(PYTHON).args(["-c", pack]).current_dir(home.path()).status().unwrap().success());
    let check = |name: &str| home.run(&["check-bot", "four", &format!("kaggle:{name}"), "--games=1"], "");
    check("sub").ok();
    check("submission.tar.gz").ok();
    check("up.tar.gz").refused(1, "'../escaped' would be outside its folder");
    check("link.tar.gz").refused(1, "'link' is a link");
    check("huge.tar.gz").refused(1, "1024 MiB");
    check("sub/lib").refused(1, "no main.py");
}

#[test]
fn a_whole_turn_is_one_answer() {
    let bot = "def choose(view):
    assert not view['turn']['placed']
    first = view.legal[0]
    return [first, 'done'] if '@' in first and 'wild' not in first else first";
    let home = home_with(&[("bot.py", bot)]);
    assert_faultless(&against_random(&home, "qwirkle -o radius=3 --games 2", "py:bot.py"));
    assert!(home.text_of("run/game-00001.json").contains("done"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_bot_that_is_kept_from_the_processor_is_not_late() {
    // Its neighbours share its core and are in other process groups, so one turn is long by the wall alone.
    let bot = "import os, subprocess, time
def choose(view):
    if len(view.history) in (2, 3):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        loop = ['sh', '-c', 'while kill -0 $PPID; do :; done']
        load = [subprocess.Popen(loop, preexec_fn=os.setpgrp) for _ in range(5)]
        start, wall = time.process_time(), time.monotonic()
        while time.process_time() - start < 0.3: pass
        for neighbour in load: neighbour.kill()
        print('waited', time.monotonic() - wall > 1.1)
    return view.legal[0]";
    let home = home_with(&[("bot.py", bot)]);
    assert!(home.run(&["check-bot", "four", "py:bot.py", "--games=1"], "").ok().contains("waited True"));
}

#[test]
fn check_bot_names_what_is_wrong_with_a_file() {
    for (kind, text, cause) in [
        ("py", "def chose(view): pass", "no function choose(view)"),
        ("py", "def choose(view):\npass", "IndentationError"),
        ("py", "def choose(view): 1 / 0", "File \"bot.py\", line 1, in choose"),
        ("py", "def choose(view): pass", "it answered 'None'"),
        ("py", "def choose(view): return '4\\n4' * 9999", "which is not legal"),
        ("py", "def choose(view): view.imagine", "imagine"),
        ("kaggle", "def agent(o, c): return 7", "column 7, counted from 0, which is full or off the board"),
        ("kaggle", "def agent(o, c): return '3'", "returned '3', a str, which Kaggle calls invalid"),
        ("kaggle", NUMPY_LIKE, "which Kaggle calls invalid; return int(column)"),
        ("kaggle", "HERE = __file__\ndef agent(o, c): return 0", "name '__file__' is not defined"),
        (
            "py",
            "def choose(view): return [view.legal[0]] * 2",
            "more actions than its turn had: '1' was left over",
        ),
        ("py", "def choose(view): return '44'", "it answered '44'"),
        ("py", "def choose(view): return []", "it answered '[]'"),
        ("kaggle", "x = 1", "no function agent("),
    ] {
        let home = home_with(&[("bot.py", text), ("parlour.py", "raise ImportError('none')")]);
        let run = home.run(&["check-bot", "four", &format!("{kind}:bot.py"), "--movetime", AMPLE], "");
        assert!(
            run.code == Some(1) && run.out.contains(cause) && !run.out.contains("<string>"),
            "{}",
            run.out
        );
    }
}

#[test]
fn what_is_missing_is_named_before_the_first_game() {
    let home = home_with(&[("bot.py", "")]);
    home.arena("four easy py:", &[]).refused(2, "a file must follow");
    home.arena("qwirkle easy kaggle:bot.py", &[]).refused(2, "only Four-in-a-Row");
    home.arena("four easy py:bto.py", &[]).refused(1, "no Python file 'bto.py'");
    let mut command = home.command(&["arena", "four", "easy", "py:bot.py"]);
    let complaint = command.env("PARLOUR_PYTHON", "no-such-python").output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&complaint).contains("no 'no-such-python' to run a Python file"));
}
